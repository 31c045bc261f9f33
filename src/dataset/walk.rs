//! The frame for jobs that go through the records of some inputs, and solve only where they must.

use super::collection::{Collection, Totals};
use super::processed::Processed;
use crate::error::{Error, Result};
use crate::input::feed::{Batch, Feed, Opened, Pass};
use crate::input::{Block, Contents, Copying, Decoded, Manner, Skipped};
use crate::parallel::{self, Job, Turn};
use crate::solver::Limits;
use crate::solver::guarded::Guarded;
use crate::system::pauses::Watch;
use std::ops::Range;
use std::sync::Arc;

/// A piece of work makes about this many records at most, so that memory stays flat.
const RECORDS_IN_A_PIECE: u64 = 2048;

/// Is told how many further records are done.
pub type OnProgress<'a> = &'a mut (dyn FnMut(u64) + Send);

/// One record, as a worker meets it.
pub struct Met<'a, Beside = ()> {
    pub input: &'a Arc<str>,
    pub block: &'a Block,
    pub index: usize,
    /// The record, or why it is malformed. That has been reported.
    pub decoded: Result<Decoded, String>,
    /// Those of the visitor's copies that are due now. A record with many is met several times.
    pub copies: Range<u64>,
    /// What was read along with its block.
    pub beside: &'a Beside,
}

impl<Beside> Met<'_, Beside> {
    pub fn line(&self) -> u64 {
        self.block.line(self.index)
    }
}

/// What a worker has at hand.
pub struct Bench<'a> {
    pub solver: &'a mut Guarded,
    pub limits: &'a Limits,
    pub processed: &'a mut Processed,
}

pub trait Visitor<Beside = ()>: Sync {
    type Part: Default + Send;

    /// How many records it makes of each.
    fn copies(&self) -> u64 {
        1
    }

    fn visit(
        &self,
        part: &mut Self::Part,
        met: &Met<'_, Beside>,
        bench: &mut Bench<'_>,
    ) -> Result<()>;
}

/// Inputs that have each been looked into, with the members of archives as inputs of their own.
pub struct Walk {
    pub collection: Collection,
    /// Of each input. There is one at least.
    pub manners: Vec<Manner>,
    skipped: Vec<Skipped>,
    /// A lone pipe, which cannot be opened again.
    pipe: Option<Opened>,
}

/// How often a job may go through its inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passes {
    One,
    Several,
}

impl Walk {
    /// Pipes are copied to temporary files, unless there is just one, for one pass.
    pub fn new(collection: &Collection, passes: Passes) -> Result<Self> {
        let mut collection = collection.clone();
        collection.limits.cancel.join(&mut collection.read.cancel);
        let copying = match (&collection.inputs[..], passes) {
            ([], _) => return Err(Error::invalid("no input was given")),
            ([_], Passes::One) => Copying::OnlyArchives,
            _ => Copying::Everything,
        };
        let Contents { inputs, skipped } =
            Contents::of(&collection.inputs, &collection.read, copying)?;
        let mut manners = Vec::new();
        let mut pipe = None;
        for input in &inputs {
            let opened = Opened::new(input, &collection.read);
            collection.read.cancel.check()?;
            let opened = opened?;
            manners.push(opened.manner().ok_or(Error::Cancelled)?);
            pipe = input.is_pipe().then_some(opened);
        }
        collection.inputs = inputs;
        Ok(Self {
            collection,
            manners,
            skipped,
            pipe,
        })
    }

    /// Passes the visitor's parts to `sink` in input order. `processed` has what was done, whether
    /// or not the job reached the end.
    pub fn run<V: Visitor>(
        &mut self,
        visitor: &V,
        processed: &mut Processed,
        on_progress: OnProgress<'_>,
        sink: impl FnMut(V::Part) -> Result<()> + Send,
    ) -> Result<()> {
        self.run_beside(visitor, |_| Ok(()), processed, on_progress, sink)
    }

    /// The same, where `read_beside` gives what goes with each block.
    pub fn run_beside<Beside: Send + Sync, V: Visitor<Beside>>(
        &mut self,
        visitor: &V,
        mut read_beside: impl FnMut(&Block) -> Result<Beside> + Send,
        processed: &mut Processed,
        on_progress: OnProgress<'_>,
        mut sink: impl FnMut(V::Part) -> Result<()> + Send,
    ) -> Result<()> {
        let collection = &self.collection;
        let mut pipe = self.pipe.take();
        let passes = (0..collection.inputs.len()).map(move |input| Pass {
            input,
            opened: pipe.take(),
            ..Pass::default()
        });
        let mut feed = Feed::new(&collection.inputs, &collection.read, passes);
        let mut last: Option<Piece<Beside>> = None;
        let source = || {
            last = match last.take().and_then(|piece| piece.next(visitor.copies())) {
                Some(piece) => Some(piece),
                None => match feed.next_batch()? {
                    Some(batch) => {
                        let beside = read_beside(&batch.block)?;
                        Some(Piece::new(
                            Arc::new(Read { batch, beside }),
                            0,
                            0,
                            visitor.copies(),
                        ))
                    }
                    None => None,
                },
            };
            Ok(last.clone())
        };
        let _watch = collection.limits.timeout.map(|_| Watch::start());
        let work = Work {
            collection,
            visitor,
            beside: std::marker::PhantomData,
        };
        let result = parallel::run(
            &work,
            collection.threads,
            &collection.limits.cancel,
            source,
            |_, done| {
                let done = done?;
                sink(done.part)?;
                on_progress(done.processed.records());
                processed.append(done.processed);
                Ok(())
            },
        );
        processed.totals = Totals {
            readings: feed.into_account().readings,
            skipped: self.skipped.clone(),
            ..Totals::default()
        };
        result
    }
}

struct Read<Beside> {
    batch: Batch,
    beside: Beside,
}

/// Some records of a block with all their copies, or one record with some.
struct Piece<Beside> {
    read: Arc<Read<Beside>>,
    records: Range<usize>,
    copies: Range<u64>,
}

impl<Beside> Clone for Piece<Beside> {
    fn clone(&self) -> Self {
        Self {
            read: Arc::clone(&self.read),
            records: self.records.clone(),
            copies: self.copies.clone(),
        }
    }
}

impl<Beside> Piece<Beside> {
    fn new(read: Arc<Read<Beside>>, record: usize, copy: u64, all_copies: u64) -> Self {
        let records = (RECORDS_IN_A_PIECE / all_copies).max(1) as usize;
        Self {
            records: record..(record + records).min(read.batch.block.len()),
            copies: copy..copy.saturating_add(RECORDS_IN_A_PIECE).min(all_copies),
            read,
        }
    }

    /// The one that follows it in its block.
    fn next(self, all_copies: u64) -> Option<Self> {
        if self.copies.end < all_copies {
            return Some(Self::new(
                self.read,
                self.records.start,
                self.copies.end,
                all_copies,
            ));
        }
        let has_more = self.records.end < self.read.batch.block.len();
        has_more.then(|| Self::new(self.read, self.records.end, 0, all_copies))
    }
}

struct Work<'a, V, Beside> {
    collection: &'a Collection,
    visitor: &'a V,
    beside: std::marker::PhantomData<Beside>,
}

#[derive(Default)]
struct Done<Part> {
    part: Part,
    processed: Processed,
}

impl<Beside: Send + Sync, V: Visitor<Beside>> Job for Work<'_, V, Beside> {
    type Block = Piece<Beside>;
    type Worker = Guarded;
    type Output = Result<Done<V::Part>>;

    fn len(piece: &Self::Block) -> usize {
        piece.records.len()
    }

    fn worker(&self) -> Guarded {
        Guarded::new(&self.collection.strategy)
    }

    fn work(&self, solver: &mut Guarded, piece: &Self::Block, turn: &mut Turn) -> Self::Output {
        let Read { batch, beside } = &*piece.read;
        let mut done = Done::<V::Part>::default();
        let mut bench = Bench {
            solver,
            limits: &self.collection.limits,
            processed: &mut done.processed,
        };
        for item in turn.items() {
            let index = piece.records.start + item;
            let met = Met {
                input: &batch.name,
                block: &batch.block,
                index,
                decoded: batch.block.decode(index),
                copies: piece.copies.clone(),
                beside,
            };
            bench
                .processed
                .count(met.input, met.line(), met.decoded.as_ref().err());
            self.visitor.visit(&mut done.part, &met, &mut bench)?;
            if turn.is_overdue() {
                turn.hand_back_from(item + 1);
                break;
            }
        }
        if piece.copies.start > 0 {
            // The record was accounted for with its first copies.
            done.processed = Processed::default();
        }
        Ok(done)
    }
}
