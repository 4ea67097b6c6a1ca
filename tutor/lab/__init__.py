"""The lab behind `tutor run`: rules run in floats, on listed gradients or down a loss."""
