//! Part of puzzlebase.
