//! The three workers. Each job has its own, so that none waits for another.

use yew::Callback;

use super::client::Client;
use super::program::Program;
use super::samples::{SAMPLES, Sample};
use crate::explorer::protocol::Load;

#[derive(Clone, Copy)]
pub enum Job {
    Browse,
    Validate,
    /// Finds and checks the shaders of the list.
    List,
}

pub struct Workers {
    program: Program,
    clients: [Option<Client>; 3],
    on_failure: Callback<(Job, String)>,
}

impl Workers {
    pub fn start(program: Program, on_failure: Callback<(Job, String)>) -> Self {
        let mut workers = Self { program, clients: Default::default(), on_failure };
        [Job::Browse, Job::Validate, Job::List].into_iter().for_each(|job| drop(workers.idle(job)));
        let samples: Vec<_> = SAMPLES.iter().flat_map(Sample::given).collect();
        let files = samples.iter().map(|sample| &sample.file);
        // All three share the compiled code.
        workers.get(Job::List).inspect(|worker| worker.load(&Load::Rehearsal, files));
        workers
    }

    pub fn get(&self, job: Job) -> Option<Client> {
        self.clients[job as usize].clone()
    }

    /// A worker still busy with an earlier question is replaced, so the newest question wins.
    pub fn idle(&mut self, job: Job) -> Option<Client> {
        if self.get(job).is_none_or(|worker| worker.is_busy()) {
            self.replace(job);
        }
        self.get(job)
    }

    pub fn replace(&mut self, job: Job) {
        let fresh =
            Client::start(&self.program, self.on_failure.reform(move |reason| (job, reason)));
        std::mem::replace(&mut self.clients[job as usize], fresh.ok()).inspect(Client::stop);
    }
}
