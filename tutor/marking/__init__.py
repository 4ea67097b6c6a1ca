"""An answer and a reference to a verdict, with no input or output."""
