//! Loops over registers, written out. One that the compiler leaves rolled, as in a build for size, goes through the stack.

macro_rules! each {
    ($index:ident in [$($value:literal),*] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}

/// Four perfect shuffles transpose 16 x 16 bytes.
macro_rules! transpose_bytes {
    ($rows:expr, $low:ident, $high:ident) => {{
        let rows = $rows;
        transpose_bytes!(rows, $low, $high: 0 1 2 3 4 5 6 7);
        transpose_bytes!(rows, $low, $high: 0 1 2 3 4 5 6 7);
        transpose_bytes!(rows, $low, $high: 0 1 2 3 4 5 6 7);
        transpose_bytes!(rows, $low, $high: 0 1 2 3 4 5 6 7);
        rows
    }};
    ($rows:ident, $low:ident, $high:ident: $($row:literal)*) => {
        let $rows = [$($low($rows[$row], $rows[$row + 8]), $high($rows[$row], $rows[$row + 8])),*];
    };
}
