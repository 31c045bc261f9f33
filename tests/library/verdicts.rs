//! The statistics of reports, on seeded simulations of a machine whose noise comes in bursts.

use crate::boards::stored::{HEADER, StoredRow};
use crate::rng::Rng;
use std::path::PathBuf;
use sudoku_bench::report::{Diff, DiffOptions, GateOutcome, Report, ReportOptions};

const TURN_NS: f64 = 3e6;
const PUZZLE_NS: f64 = 40e3;

/// It flips between two speeds for long spells, and other processes interrupt it for a moment.
struct Machine {
    rng: Rng,
    is_slow: bool,
    spell_left_ns: f64,
    until_interrupted_ns: f64,
    between_interruptions_ns: f64,
    /// Applies to the whole run.
    slowness: f64,
}

impl Machine {
    fn new(seed: u64, is_loaded: bool) -> Self {
        let mut machine = Self {
            rng: Rng::new(seed),
            is_slow: seed % 4 < 2,
            spell_left_ns: 0.0,
            until_interrupted_ns: 0.0,
            between_interruptions_ns: if is_loaded { 4e6 } else { 200e6 },
            slowness: 1.0,
        };
        machine.until_interrupted_ns = machine.exponential(machine.between_interruptions_ns);
        machine
    }

    fn exponential(&mut self, mean: f64) -> f64 {
        let uniform = (self.rng.below(1 << 40) + 1) as f64 / (1u64 << 40) as f64;
        -mean * uniform.ln()
    }

    /// What a clock shows for this much work.
    fn time(&mut self, work_ns: f64) -> f64 {
        if self.spell_left_ns <= 0.0 {
            self.is_slow = !self.is_slow;
            self.spell_left_ns = self.exponential(30e6);
        }
        let speed = if self.is_slow { 1.3 } else { 1.0 };
        let mut ns = work_ns * speed * self.slowness * (1.0 + self.exponential(0.02));
        self.spell_left_ns -= ns;
        self.until_interrupted_ns -= ns;
        if self.until_interrupted_ns <= 0.0 {
            ns += self.exponential(4e6);
            self.until_interrupted_ns = self.exponential(self.between_interruptions_ns);
        }
        ns
    }

    /// Races solvers `a` and `b`, whose work for each puzzle is given, in turns of random order.
    fn race(&mut self, work_ns: &[[f64; 2]], rounds: u32) -> String {
        let mut rows = String::from(HEADER);
        let turn = (TURN_NS / PUZZLE_NS) as usize;
        for round in 1..=rounds {
            for (first, puzzles) in (1..).step_by(turn).zip(work_ns.chunks(turn)) {
                for solver in self.rng.permutation::<2>() {
                    for (line, work) in (first..).zip(puzzles) {
                        let (name, ns) = (["a", "b"][solver], self.time(work[solver]) as u64);
                        rows += &StoredRow::new("d", line, name, round, ns).to_string();
                    }
                }
            }
        }
        rows
    }

    /// Puzzles of very different lengths, on each of which `b` takes `ratio` times as long.
    fn puzzles(&mut self, count: usize, ratio: f64) -> Vec<[f64; 2]> {
        let work = |_| 5e3 + self.exponential(PUZZLE_NS - 5e3);
        (0..count).map(work).map(|ns| [ns, ns * ratio]).collect()
    }
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn store(&self, name: &str, rows: &str) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::write(&path, rows).unwrap();
        path
    }

    fn report(&self, rows: &str) -> Report {
        let options = ReportOptions::default().baseline("a");
        Report::load_with([self.store("rows.csv", rows)], &options).unwrap()
    }
}

fn has_fastest(report: &Report) -> bool {
    report.conclusion().contains(" is the fastest ")
}

fn holds(report: &Report, truth: f64) -> Option<bool> {
    Some(report.ratio("b", "a").unwrap().interval()?.contains(&truth))
}

#[test]
fn identical_solvers_seldom_have_a_winner_at_any_size() {
    let folder = Folder::new();
    for puzzles in [1, 3, 10, 100, 400] {
        for rounds in [1, 2, 5, 30] {
            if puzzles * rounds > 2000 {
                continue;
            }
            let trials = if puzzles < 100 { 300 } else { 100 };
            let has_winner = |&seed: &u64| {
                let mut machine = Machine::new(seed, seed % 2 == 0);
                let work = machine.puzzles(puzzles, 1.0);
                let report = folder.report(&machine.race(&work, rounds as u32));
                has_fastest(&report)
            };
            let winners = (0..trials).filter(has_winner).count() as u64;
            assert!(
                winners * 20 <= trials,
                "{puzzles} x {rounds}: {winners} of {trials}"
            );
        }
    }
}

#[test]
fn the_interval_holds_the_ratio_of_all_puzzles_and_is_not_needlessly_wide() {
    let folder = Folder::new();
    let (mut held, mut held_if_halved) = (0, 0);
    for seed in 0..200 {
        // The solvers find different puzzles hard, and `b` takes twice as long on average.
        let mut machine = Machine::new(seed, seed % 2 == 0);
        let mut work = machine.puzzles(100, 1.0);
        for (puzzle, other) in work.iter_mut().zip(machine.puzzles(100, 2.0)) {
            puzzle[1] = other[1];
        }
        let report = folder.report(&machine.race(&work, 5));
        held += u32::from(holds(&report, 2.0).unwrap());
        let comparison = report.ratio("b", "a").unwrap();
        let halfway = |end: &f64| (end * comparison.ratio()).sqrt();
        let interval = comparison.interval().unwrap();
        held_if_halved +=
            u32::from((halfway(interval.start())..halfway(interval.end())).contains(&2.0));
    }
    assert!(
        held >= 186 && held_if_halved < 186,
        "{held} and {held_if_halved}"
    );
}

#[test]
fn three_percent_is_seen_in_a_thousand_puzzles_and_five_rounds() {
    let folder = Folder::new();
    for is_loaded in [false, true] {
        let (mut called, mut held) = (0, 0);
        for seed in 0..40 {
            let mut machine = Machine::new(seed, is_loaded);
            let work = machine.puzzles(1000, 1.03);
            let report = folder.report(&machine.race(&work, 5));
            let is_clear = has_fastest(&report);
            called += u32::from(is_clear && report.ranking()[0] == "a");
            held += u32::from(holds(&report, 1.03).unwrap());
        }
        assert!(called >= 36 && held >= 38, "{called} and {held} of 40");
    }
}

#[test]
fn one_puzzle_gets_a_verdict_only_from_several_rounds() {
    let folder = Folder::new();
    let mut machine = Machine::new(1, false);
    let work = machine.puzzles(1, 2.0);
    let once = folder.report(&machine.race(&work, 1));
    assert!(once.conclusion().starts_with("No solver can be called"));
    assert!(once.conclusion().ends_with("Use --rounds auto."));
    assert_eq!(holds(&once, 2.0), None);
    assert_eq!(once.gate(0.05).outcome(), GateOutcome::Undecided);

    let often = folder.report(&machine.race(&work, 100));
    assert!(has_fastest(&often));
    assert_eq!(holds(&often, 2.0), Some(true));
}

#[test]
fn a_reference_takes_a_slower_machine_out_of_a_diff() {
    let folder = Folder::new();
    let (mut caught, mut passed) = (0, 0);
    for seed in 0..20 {
        let mut machine = Machine::new(seed, true);
        let work = machine.puzzles(1000, 1.0);
        let regressed: Vec<_> = work.iter().map(|&[a, b]| [a, b * 1.15]).collect();
        let old = folder.store("old.csv", &machine.race(&work, 5));
        machine.slowness = [0.7, 1.4][seed as usize % 2];
        let mut outcome = |work| {
            let new = folder.store("new.csv", &machine.race(work, 5));
            let diff = Diff::load_with(&old, new, &DiffOptions::default().reference("a"));
            diff.unwrap().gate(0.05).outcome()
        };
        caught += u32::from(outcome(&regressed) == GateOutcome::Fail);
        passed += u32::from(outcome(&work) == GateOutcome::Pass);
    }
    assert!(caught >= 19 && passed >= 19, "{caught} and {passed} of 20");
}

#[test]
fn adding_rounds_until_a_width_is_reached_makes_few_false_winners() {
    let folder = Folder::new();
    let (mut winners, mut reached, mut extended) = (0, 0, 0);
    for seed in 0..100 {
        let mut machine = Machine::new(seed, seed % 2 == 0);
        let work = machine.puzzles(100, 1.0);
        let rows = machine.race(&work, 27);
        let first = |rounds: usize| {
            let lines = rows.split_inclusive('\n').take(1 + 200 * rounds);
            (rounds, folder.report(&lines.collect::<String>()))
        };
        let mut looks = [3, 5, 8, 12, 18].into_iter().map(first);
        let stop = looks.find(|(_, report)| !report.precision(0.03).needs_rounds());
        let (rounds, report) = stop.unwrap_or_else(|| first(27));
        winners += u32::from(has_fastest(&report));
        extended += u32::from(rounds > 3);
        if report.precision(0.03).is_reached() {
            let ratio = report.ratio("b", "a").unwrap();
            assert!(ratio.interval().unwrap().end() / ratio.ratio() <= 1.03);
            reached += 1;
        }
    }
    assert!(
        winners < 5 && reached > 50 && extended > 30,
        "{winners} {reached} {extended}"
    );
}

#[test]
fn a_precision_that_is_not_reached_says_what_stops_it() {
    let folder = Folder::new();
    let steady = |puzzles: u64, ns_of_b: fn(u64) -> u64| {
        let mut rows = String::from(HEADER);
        for (round, line) in (1..=6).flat_map(|round| (1..=puzzles).map(move |line| (round, line)))
        {
            rows += &StoredRow::new("d", line, "a", round, 100_000).to_string();
            rows += &StoredRow::new("d", line, "b", round, ns_of_b(line)).to_string();
        }
        folder.report(&rows)
    };
    for (report, wanted, words) in [
        (steady(500, |_| 200_000), 0.02, "Each interval is within 2"),
        (steady(500, |_| 200_000), 0.005, "fixed margin"),
        (steady(20, |line| 20_000 * line), 0.02, "too few puzzles"),
    ] {
        let precision = report.precision(wanted);
        assert!(
            precision.to_string().contains(words) && !precision.needs_rounds(),
            "{precision}"
        );
    }
}
