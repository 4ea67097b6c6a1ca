"""A terminal tutor for the AdaGrad and RMSprop optimizers."""

__version__ = "0.1.0"
