"""`python -m mazeteach`, for when the `mazeteach` command is not on PATH."""

from .cli import main

main()
