//! How many states of each depth a sample takes.

use puzzlebase::Result;

use crate::errors::invalid;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub size: Size,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Size {
    /// Up to so many of each depth.
    PerDepth(u64),
    /// So many in all, as evenly over the depths as their states allow.
    Total(u64),
}

impl Sample {
    /// The most states that any one depth gives.
    pub fn most(self) -> u64 {
        let (Size::PerDepth(count) | Size::Total(count)) = self.size;
        count
    }

    /// How many to take of each depth, given how many it has.
    pub fn quotas(self, available: &[u64]) -> Result<Vec<u64>> {
        let Size::Total(total) = self.size else {
            return Ok(available.iter().map(|&states| states.min(self.most())).collect());
        };
        let mut smallest_first: Vec<usize> = (0..available.len()).collect();
        smallest_first.sort_by_key(|&depth| available[depth]);
        let mut quotas = vec![0; available.len()];
        let mut left = total;
        for (done, depth) in smallest_first.into_iter().enumerate() {
            quotas[depth] = available[depth].min(left / (available.len() - done) as u64);
            left -= quotas[depth];
        }
        if left > 0 {
            return Err(invalid(format!("there are only {} such states, not {total}; ask for fewer", total - left)));
        }
        Ok(quotas)
    }
}
