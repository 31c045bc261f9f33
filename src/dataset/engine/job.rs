//! One job on a collection: its passes over the inputs, its progress and its totals.

use super::chunk::{Buffers, Chunk, Context, Location, Solved};
use crate::dataset::collection::Collection;
use crate::dataset::totals::Totals;
use crate::error::{Error, Result};
use crate::input::feed::{Feed, InputBlock, Opened, Pass, Selection};
use crate::input::{Contents, Copying, Input, InputDialect};
use crate::output::Target;
use crate::parallel::{Stream, Task, Threads};
use crate::progress::Progress;
use crate::rng::Sampler;
use crate::solver::worker::Worker;
use crate::system::pauses::PauseMonitor;
use std::ops::Range;
use std::sync::Arc;

/// How often a job may go through its inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passes {
    One,
    Several,
}

impl Passes {
    /// A table's header needs a pass of its own.
    pub fn for_writing(target: &Target) -> Self {
        if target.may_be_table() {
            Self::Several
        } else {
            Self::One
        }
    }
}

pub struct Job {
    pub collection: Collection,
    pub totals: Totals,
    pub progress: Progress,
    /// Of each input, once they have been [inspected](Self::inspect). There is then one at least.
    pub dialects: Vec<InputDialect>,
    /// A lone pipe that was inspected, and cannot be opened again.
    pipe: Option<Opened>,
    sample: Option<JobSample>,
}

struct JobSample {
    wanted: u64,
    seed: u64,
    /// Of each input.
    records: Vec<u64>,
}

impl JobSample {
    fn selection(&self, input: usize) -> Selection {
        let mut sampler = Sampler::new(self.wanted, self.records[input], self.seed);
        Box::new(move || sampler.takes_next())
    }
}

/// Some records of a block, and what a job keeps with them.
struct BlockPart<Extra> {
    source: Arc<InputBlock>,
    first: usize,
    extra: Extra,
}

impl Collection {
    /// Does a job, and keeps its totals whether or not it reaches the end.
    pub(crate) fn run(&self, work: impl FnOnce(&mut Job) -> Result<()>) -> Result<Totals> {
        let mut job = Job::new(self.clone());
        let result = work(&mut job);
        *self.last_totals() = job.totals.clone();
        result.map(|()| job.totals)
    }

    /// The target, with the inputs protected from it.
    pub(crate) fn protecting(&self, target: &Target) -> Target {
        target.clone().protect(self.paths())
    }
}

impl Job {
    pub fn new(collection: Collection) -> Self {
        let lone_puzzles = collection.inputs.iter().filter(|it| it.is_one_puzzle());
        Self {
            totals: Totals {
                lone_puzzles: lone_puzzles.map(|input| input.name().into()).collect(),
                ..Totals::default()
            },
            collection,
            progress: Progress::default(),
            dialects: Vec::new(),
            pipe: None,
            sample: None,
        }
    }

    /// Looks into each input, and makes the members of archives inputs of their own. Pipes are
    /// copied to temporary files, unless there is just one, for one pass.
    pub fn inspect(&mut self, passes: Passes) -> Result<()> {
        let Collection { inputs, read, .. } = &mut self.collection;
        let copying = match (&inputs[..], passes) {
            ([], _) => return Err(Error::invalid("no input was given")),
            ([_], Passes::One) => Copying::OnlyArchives,
            _ => Copying::Everything,
        };
        let contents = Contents::of(inputs, read, copying)?;
        *inputs = contents.inputs;
        self.totals.skipped.extend(contents.skipped);
        for input in inputs {
            let opened = Opened::new(input, read);
            read.cancel.check()?;
            let opened = opened?;
            self.dialects
                .push(opened.dialect().ok_or(Error::Cancelled)?);
            self.pipe = input.is_pipe().then_some(opened);
        }
        Ok(())
    }

    /// Has all later passes take only so many records of each input. Those must be inspected for several passes.
    pub fn sample(&mut self, wanted: u64, seed: u64) -> Result<()> {
        let Collection { inputs, read, .. } = &self.collection;
        let records = inputs.iter().map(|input| Ok(input.survey(read)?.records));
        let records = records.collect::<Result<Vec<_>>>()?;
        self.progress.total = Some(records.iter().map(|&all| all.min(wanted)).sum());
        self.sample = Some(JobSample {
            wanted,
            seed,
            records,
        });
        Ok(())
    }

    /// Gives the progress of a slow job its total. Reading the files once more is nothing beside
    /// such a job, but a pipe can be read only once.
    pub fn count_records(&mut self) {
        let Collection {
            inputs,
            read,
            observer,
            ..
        } = &self.collection;
        if observer.is_set() {
            let records = |input: &Input| {
                let reading = (!input.is_pipe()).then(|| input.survey(read))?;
                Some(reading.ok()?.records)
            };
            self.progress.total = inputs.iter().map(records).sum();
            observer.tell(self.progress);
        }
    }

    /// Passes what `work` makes of each chunk to `sink`, in input order.
    pub fn stream<T: Send + 'static>(
        &mut self,
        work: impl Fn(&mut Chunk) -> Result<T> + Sync,
        sink: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let whole = |it: &InputBlock| Ok([(0..it.block.len(), ())]);
        self.stream_parts(whole, |chunk, ()| work(chunk), sink)
    }

    /// The same, where `cut` first sees each block in order. It may refuse the block, and it gives
    /// the ranges of records to work on, each with a value for `work`.
    pub fn stream_parts<Parts, Extra: Send + Sync + 'static, T: Send + 'static>(
        &mut self,
        mut cut: impl FnMut(&InputBlock) -> Result<Parts> + Send,
        work: impl Fn(&mut Chunk, &Extra) -> Result<T> + Sync,
        mut sink: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()>
    where
        Parts: IntoIterator<Item = (Range<usize>, Extra), IntoIter: Send>,
    {
        let Collection {
            inputs,
            read,
            strategy,
            limits,
            observer,
            ..
        } = &self.collection;
        let mut feed = open_feed(
            &self.collection,
            !self.dialects.is_empty(),
            self.pipe.take(),
            self.sample.as_ref(),
        );
        let mut current: Option<(Arc<InputBlock>, Parts::IntoIter)> = None;
        let source = || loop {
            if let Some((source, parts)) = &mut current
                && let Some((records, extra)) = parts.next()
            {
                let (source, first) = (Arc::clone(source), records.start);
                return Ok(Some((
                    BlockPart {
                        source,
                        first,
                        extra,
                    },
                    records.len(),
                )));
            }
            current = None;
            let Some(next) = feed.next_block()? else {
                return Ok(None);
            };
            let parts = cut(&next)?.into_iter();
            if let Some(reason) = strategy.refusal(next.kind) {
                return Err(Error::unsupported(&next.name, next.kind, &reason));
            }
            current = Some((Arc::new(next), parts));
        };
        let new_worker = || (Worker::new(strategy), Buffers::default());
        let work = |(worker, buffers): &mut _, part: &BlockPart<Extra>, task: &mut Task| {
            let (input, block) = (&part.source.name, &part.source.block);
            let mut chunk = Chunk {
                first: Location {
                    input,
                    block,
                    index: part.first,
                },
                task,
                buffers,
                context: Context {
                    worker,
                    limits,
                    totals: Totals::default(),
                },
            };
            Ok((work(&mut chunk, &part.extra)?, chunk.context.totals))
        };
        let sink = |_: &_, done: Result<(T, Totals)>| {
            let (made, totals) = done?;
            // Told first, so that a bar for one long count is gone before its result is written.
            self.progress.done += totals.read;
            if self.progress.done > 0 {
                observer.tell(self.progress);
            }
            sink(made)?;
            self.totals.append(totals);
            Ok(())
        };
        let threads = match &inputs[..] {
            [only] if only.is_one_puzzle() => Threads::ONE,
            _ => self.collection.threads,
        };
        let _monitor = limits.timeout.map(|_| PauseMonitor::start());
        let result = Stream::new(threads, &read.cancel).run(source, new_worker, work, sink);
        let account = feed.into_account();
        self.totals.readings.extend(account.readings);
        self.totals.skipped.extend(account.skipped);
        result
    }

    /// Makes a pass that counts for neither totals nor progress. Its own totals come with its result.
    pub fn quietly(&mut self, pass: impl FnOnce(&mut Self) -> Result<()>) -> (Result<()>, Totals) {
        let (totals, progress) = (std::mem::take(&mut self.totals), self.progress);
        let observer = std::mem::take(&mut self.collection.observer);
        let result = pass(self);
        self.collection.observer = observer;
        self.progress = progress;
        (result, std::mem::replace(&mut self.totals, totals))
    }

    /// Passes what `examine` makes of each solved record to `visit`, in input order.
    pub fn for_each_solved<T: Send + 'static>(
        &mut self,
        examine: impl Fn(&mut Solved, &mut Context) -> T + Sync,
        mut visit: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |chunk: &mut Chunk| {
            Ok(chunk.solve(Vec::new(), None, |all, record, context| {
                all.push(examine(record, context))
            }))
        };
        self.stream(work, |all| all.into_iter().try_for_each(&mut visit))
    }
}

fn open_feed<'a>(
    collection: &'a Collection,
    is_inspected: bool,
    mut pipe: Option<Opened>,
    sample: Option<&'a JobSample>,
) -> Feed<'a> {
    let Collection { inputs, read, .. } = collection;
    if !is_inspected {
        return Feed::once(inputs, read);
    }
    let passes = (0..inputs.len()).map(move |input| Pass {
        input,
        opened: pipe.take(),
        selection: sample.map(|it| it.selection(input)),
        ..Pass::default()
    });
    Feed::new(inputs, read, passes)
}
