"""The exceptions. Each is also the built-in exception that a caller would expect."""


class Error(Exception):
    """Any failure of puzzlebase. Its text names the cause and, where there is one, the remedy."""


class InvalidInputError(Error, ValueError):
    """A state, a move or an argument is not valid."""


class InvalidRecipeError(Error, ValueError):
    """A recipe is not valid."""


class UnknownTableError(Error, LookupError):
    """No preset or file has that name."""


class NotBuiltError(Error, FileNotFoundError):
    """The table is known but has not been built."""


class WrongTableError(Error, ValueError):
    """The table is sound but cannot do what was asked of it."""


class DamagedError(Error):
    """A file is cut short, fails a checksum or contradicts itself."""


class UnsupportedError(Error):
    """A file needs a newer release."""


class TooLargeError(Error):
    """The work needs more memory or disk than there is."""


class FileError(Error, OSError):
    """The operating system refused."""
