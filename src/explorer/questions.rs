//! Answers a question about some of the list's shaders.

use super::collection::Content;
use super::protocol::{Answer, Question};
use crate::Document;
use crate::analysis::{self, MOST_STAGES};

pub fn answer(question: Question, shaders: &[(&str, &Content)]) -> Answer {
    match (question, shaders.len()) {
        (Question::Diff, 2) | (Question::Link, ..=MOST_STAGES) => {}
        (Question::Diff, _) => return Answer::Refused("Tick two shaders to compare".to_owned()),
        (Question::Link, _) => {
            return Answer::Refused("Tick the shaders of one pipeline".to_owned());
        }
    }
    let open = |&(name, content): &(&str, &Content)| {
        let document = content.clone().and_then(Document::open);
        document.map_err(|why| format!("{name}: {}", why.message))
    };
    let documents: Vec<Document> = match shaders.iter().map(open).collect() {
        Ok(documents) => documents,
        Err(why) => return Answer::Refused(why),
    };
    if question == Question::Diff {
        let files = [0, 1].map(|side| (&*documents[side], &documents[side].bytes()[..]));
        return Answer::Diff([0, 1].map(|side| shaders[side].0.to_owned()), analysis::diff(files));
    }
    let named: Vec<_> =
        shaders.iter().zip(&documents).map(|((name, _), it)| (*name, &**it)).collect();
    Answer::Link(analysis::link(&named, None))
}
