use xxhash_rust::xxh3::xxh3_64_with_seed;

const ROUNDS: u64 = 6;

/// The numbers below a count, each once, in an order that a seed decides. It needs no memory,
/// whatever the count, and its first n numbers are a sample without repeats.
///
/// ```
/// # use astgen_core::Shuffled;
/// let mut numbers: Vec<_> = Shuffled::new(5, 42).collect();
/// numbers.sort();
/// assert_eq!(numbers, [0, 1, 2, 3, 4]);
/// ```
#[derive(Clone, Debug)]
pub struct Shuffled {
    next: u128,
    count: u128,
    seed: u64,
}

impl Shuffled {
    /// The order of `0..count` for `seed`. It is the same on every machine.
    pub fn new(count: u128, seed: u64) -> Self {
        Shuffled { next: 0, count, seed }
    }

    /// A Feistel network, which permutes the smallest even number of bits that holds the count.
    fn scramble(&self, number: u128) -> u128 {
        let half = (u128::BITS - (self.count - 1).leading_zeros()).div_ceil(2).max(1);
        let mask = (1 << half) - 1;
        let (mut left, mut right) = (number >> half, number & mask);
        for round in 0..ROUNDS {
            let input = (u128::from(round) << 64 | right).to_le_bytes();
            (left, right) =
                (right, left ^ (u128::from(xxh3_64_with_seed(&input, self.seed)) & mask));
        }
        left << half | right
    }
}

impl Iterator for Shuffled {
    type Item = u128;

    fn next(&mut self) -> Option<u128> {
        if self.next == self.count {
            return None;
        }
        // Following a cycle of the permutation until it re-enters the range permutes the range.
        let mut number = self.scramble(self.next);
        while number >= self.count {
            number = self.scramble(number);
        }
        self.next += 1;
        Some(number)
    }
}
