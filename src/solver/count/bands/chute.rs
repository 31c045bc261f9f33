//! The ways to deal the digits of three boxes to the lines that run through them.

const ALL_DIGITS: u16 = 0x1ff;

/// By cell in row order, with bit 0 for the digit 1.
pub type Candidates = [u16; 81];

/// The digits that each of a box's three lines gets.
pub type Split = [u16; 3];

/// For each box of a chute, the place of its split in [`Chute::splits`].
pub type SplitChoice = [u16; 3];

/// A stack with its columns, or a band with its rows.
#[derive(Clone)]
pub struct Chute {
    /// For each box, those that are part of a choice.
    pub splits: [Vec<Split>; 3],
    /// Those with which each line has every digit once.
    pub choices: Vec<SplitChoice>,
}

/// The candidates of a box's cells, by column and then by row.
pub fn box_columns(board: &Candidates, band: usize, stack: usize) -> [[u16; 3]; 3] {
    [0, 1, 2].map(|column| [0, 1, 2].map(|row| board[(band * 3 + row) * 9 + stack * 3 + column]))
}

pub fn transposed(board: &Candidates) -> Candidates {
    std::array::from_fn(|cell| board[cell % 9 * 9 + cell / 9])
}

impl Chute {
    pub fn of_stack(board: &Candidates, stack: usize) -> Self {
        let splits = [0, 1, 2].map(|band| splits_of(box_columns(board, band, stack)));
        let mut choices = Vec::new();
        for (top, first) in (0..).zip(&splits[0]) {
            for (middle, second) in (0..).zip(&splits[1]) {
                if (first[0] & second[0]) | (first[1] & second[1]) | (first[2] & second[2]) != 0 {
                    continue;
                }
                let third = [0, 1, 2].map(|line| ALL_DIGITS ^ first[line] ^ second[line]);
                if let Ok(bottom) = splits[2].binary_search(&third) {
                    choices.push([top, middle, bottom as u16]);
                }
            }
        }
        Self { splits, choices }.only(|_| true)
    }

    /// With just the choices whose splits `keep` takes, and just the splits of those.
    pub fn only(&self, keep: impl Fn([Split; 3]) -> bool) -> Self {
        let mut splits = [const { Vec::new() }; 3];
        let mut new_places = self.splits.each_ref().map(|all| vec![None; all.len()]);
        let mut choices = Vec::new();
        for choice in self.choices.iter().filter(|&&it| keep(self.splits_of(it))) {
            choices.push([0, 1, 2].map(|block| {
                let old = usize::from(choice[block]);
                *new_places[block][old].get_or_insert_with(|| {
                    splits[block].push(self.splits[block][old]);
                    splits[block].len() as u16 - 1
                })
            }));
        }
        Self { splits, choices }
    }

    pub fn splits_of(&self, choice: SplitChoice) -> [Split; 3] {
        [0, 1, 2].map(|block| self.splits[block][usize::from(choice[block])])
    }
}

/// Those that the cells of each line can hold, in ascending order.
fn splits_of(lines: [[u16; 3]; 3]) -> Vec<Split> {
    let [first, second, third] = lines.map(triples_for);
    let mut splits = Vec::new();
    for &one in &first {
        for &other in second.iter().filter(|&&other| one & other == 0) {
            let rest = ALL_DIGITS ^ one ^ other;
            if third.binary_search(&rest).is_ok() {
                splits.push([one, other, rest]);
            }
        }
    }
    splits
}

/// The sets of three digits that three cells can hold, in ascending order.
fn triples_for(cells: [u16; 3]) -> Vec<u16> {
    let anywhere = cells[0] | cells[1] | cells[2];
    // By Hall's theorem, it is enough that any one, two or three cells have as many of the digits.
    let can_hold = |digits: &u16| {
        let [a, b, c] = cells.map(|cell| cell & digits);
        let has_two = |digits: u16| digits & digits.wrapping_sub(1) != 0;
        a != 0 && b != 0 && c != 0 && has_two(a | b) && has_two(a | c) && has_two(b | c)
    };
    TRIPLES
        .into_iter()
        .filter(|digits| digits & !anywhere == 0)
        .filter(can_hold)
        .collect()
}

const TRIPLES: [u16; 84] = {
    let (mut triples, mut count) = ([0; 84], 0);
    let mut digits = 0u16;
    while count < triples.len() {
        if digits.count_ones() == 3 {
            triples[count] = digits;
            count += 1;
        }
        digits += 1;
    }
    triples
};
