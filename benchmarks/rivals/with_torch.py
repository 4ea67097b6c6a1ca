"""Adam down a loss in PyTorch, with no plot: with_torch.py LOSS_NUMBER 'X Y' STEPS"""

import sys

import torch

LOSSES = [
    lambda x, y: (x + 2 * y - 7) ** 2 + (2 * x + y - 5) ** 2,
    lambda x, y: (x**2 + y - 11) ** 2 + (x + y**2 - 7) ** 2,
    lambda x, y: torch.log(1 + torch.exp(x - y)) + torch.sin(x) * torch.cos(y) + y**2 / 9,
]

loss, start, steps = LOSSES[int(sys.argv[1])], sys.argv[2].split(), int(sys.argv[3])
point = torch.tensor([float(each) for each in start], dtype=torch.float64, requires_grad=True)
optimizer = torch.optim.Adam([point], lr=0.1)
for _ in range(steps):
    optimizer.zero_grad()
    loss(*point).backward()
    optimizer.step()
print(point.tolist())
