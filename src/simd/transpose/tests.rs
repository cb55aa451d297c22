use super::*;
use crate::random::Random;

fn bit(bytes: &[u8], at: usize) -> bool {
    bytes[at / 8] >> (at % 8) & 1 == 1
}

#[test]
fn every_kernel_reorders_ragged_matrices_bit_for_bit() {
    let mut random = Random::new(1);
    let sizes = [1, 7, 16, 27, 64, 127, 128, 129, 255, 256, 257, 300, 390, 512, 600, 720];
    for matrix in sizes.iter().flat_map(|&height| sizes.map(|width| Matrix { height, width })) {
        let cells = || (0..matrix.height).flat_map(|row| (0..matrix.width).map(move |column| (row, column)));
        let mut expected = vec![0; matrix.straight_bytes()];
        let sources = [(); 2].map(|()| {
            let [rows, columns] = [matrix.height, matrix.width].map(|length| {
                let mut order: Vec<u16> = (0..length as u16).collect();
                random.shuffle(&mut order);
                order
            });
            let mut bits = vec![0; matrix.straight_bytes()];
            for (row, column) in cells().filter(|_| random.below(3) == 0) {
                let from = matrix.straight_bit([rows[row].into(), column]);
                let to = matrix.straight_bit([row, columns[column].into()]);
                bits[from / 8] |= 1 << (from % 8);
                expected[to / 8] |= 1 << (to % 8);
            }
            (bits, rows, columns)
        });
        for kernel in Kernel::available() {
            let mut transposed = vec![0; matrix.transposed_bytes()];
            for (bits, row_sources, column_targets) in &sources {
                kernel.or_transposed(
                    matrix,
                    Reordered { bits, matrix, row_sources, column_targets },
                    &mut transposed,
                    &[],
                );
            }
            let agrees =
                |(r, c)| bit(&transposed, matrix.transposed_bit([r, c])) == bit(&expected, matrix.straight_bit([r, c]));
            assert!(cells().all(agrees), "{kernel:?} on {matrix:?}");
            let mut straight = vec![0xff; matrix.straight_bytes()];
            kernel.straighten(matrix, &transposed, &mut straight);
            assert!(straight == expected, "{kernel:?} on {matrix:?}");
        }
    }
}

#[test]
fn every_kernel_merges_columns_into_a_narrower_matrix() {
    let mut random = Random::new(2);
    let wide = Matrix { height: 600, width: 1024 };
    let narrow = wide.narrowed(9);
    let mut bits = vec![0; wide.straight_bytes()];
    assert_eq!(narrow.width, 128);
    let rows: Vec<u16> = (0..600).rev().collect();
    let columns: Vec<u16> = (0..1024).map(|y| y * 37 % 128).collect();
    let mut expected = vec![0; narrow.straight_bytes()];
    for _ in 0..20_000 {
        let [row, column] = [600, 1024].map(|length| random.below(length) as usize);
        let from = wide.straight_bit([599 - row, column]);
        let to = narrow.straight_bit([row, columns[column].into()]);
        bits[from / 8] |= 1 << (from % 8);
        expected[to / 8] |= 1 << (to % 8);
    }
    for kernel in Kernel::available() {
        let mut transposed = vec![0; narrow.transposed_bytes()];
        let mut straight = vec![0; narrow.straight_bytes()];
        let source = Reordered { bits: &bits, matrix: wide, row_sources: &rows, column_targets: &columns };
        kernel.or_transposed(narrow, source, &mut transposed, &[]);
        kernel.straighten(narrow, &transposed, &mut straight);
        assert!(straight == expected, "{kernel:?}");
    }
}
