//! What every pane shares: the file's summary, its problems and the one selection.

use std::rc::Rc;

use borsh::BorshDeserialize;
use yew::prelude::*;

use super::app::Message;
use super::client::Client;
use super::history;
use super::open_file::Check;
use crate::explorer::protocol::{Change, Changed, Focus, Move, Request, Selection, Summary};
use crate::model::{Diagnostic, Severity, Span, Verdict};

/// The pane that made the selection, which need not scroll to it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    Bytes,
    #[default]
    Elsewhere,
}

#[derive(Clone, Default)]
pub struct Chosen {
    pub focus: Rc<Focus>,
    pub origin: Origin,
    /// Counts selections, so that choosing the same thing again scrolls back to it.
    pub serial: u32,
}

impl Reducible for Chosen {
    type Action = (Focus, Origin);

    fn reduce(self: Rc<Self>, (focus, origin): Self::Action) -> Rc<Self> {
        if focus.selection.is_some() {
            return Rc::new(Self { focus: focus.into(), origin, serial: self.serial + 1 });
        }
        let Focus { tree_rows, tree_revision, row, .. } = focus;
        let focus = Focus { tree_rows, tree_revision, row, ..Focus::clone(&self.focus) };
        Rc::new(Self { focus: focus.into(), ..*self })
    }
}

#[derive(Clone)]
pub struct View {
    pub client: Client,
    pub summary: Rc<Summary>,
    /// Changes with each edit, as the summary does.
    pub revision: u32,
    pub app: Callback<Message>,
    /// For an editor that opens: what the last one held when its worker stopped.
    pub rescued_text: Option<AttrValue>,
    pub check: Check,
    pub chosen: Chosen,
    pub choose: UseReducerDispatcher<Chosen>,
    pub history: history::Trail,
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        // The rest is fixed while a file is open.
        (&self.check, self.revision) == (&other.check, other.revision)
            && Rc::ptr_eq(&self.chosen.focus, &other.chosen.focus)
    }
}

#[hook]
pub fn use_view() -> View {
    use_context().expect("panes are drawn only inside the viewer")
}

impl View {
    pub fn focus(&self) -> &Focus {
        &self.chosen.focus
    }

    pub fn selection(&self) -> Option<Selection> {
        self.focus().selection.filter(|selection| !selection.span.is_empty())
    }

    /// Whether the selection lies within `span`.
    pub fn is_within(&self, span: Span) -> bool {
        self.selection().is_some_and(|selection| span.covers(selection.span))
    }

    /// Sends a request that is answered by a [`Focus`].
    pub fn send(&self, request: Request, origin: Origin) {
        let choose = self.choose.clone();
        self.client.ask(request, move |focus| choose.dispatch((focus, origin)));
    }

    /// Sends a request that makes the worker gather the source.
    pub fn ask_about_source<T: BorshDeserialize>(
        &self,
        request: Request,
        take: impl FnOnce(T) + 'static,
    ) {
        self.client.ask(request, take);
        // Only then does it know which source line the selection came from. A selection may be
        // on its way even if there is none here yet.
        self.send(Request::Refocus, Origin::Elsewhere);
    }

    pub fn apply(&self, movement: Move) {
        self.send(Request::Move(movement), Origin::Elsewhere);
    }

    pub fn select(&self, selection: impl Into<Selection>) {
        self.apply(Move::Select(selection.into()));
    }

    /// Selects something far away, so that Back returns.
    pub fn jump(&self, target: impl Into<Selection>) {
        let target = target.into();
        self.history.record(self.selection(), target);
        self.select(target);
    }

    pub fn change(&self, change: Change) {
        let app = self.app.clone();
        self.client.ask(Request::Change(change), move |changed: Changed| match changed {
            Ok(bytes) => bytes.into_iter().for_each(|bytes| app.emit(Message::Edited(bytes))),
            Err(refusal) => app.emit(Message::Notify(
                refusal.listed().first().map(|it| it.message.replace('`', "")),
            )),
        });
    }

    pub fn follow_link(&self) {
        self.focus().link.inspect(|link| self.jump(*link));
    }

    /// An event handler that has the view at hand.
    pub fn on<E>(&self, handle: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let view = self.clone();
        Callback::from(move |event| handle(&view, event))
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.check {
            Check::Done(verdict) => Some(verdict),
            Check::Running | Check::Failed => None,
        }
    }

    pub fn problems(&self) -> &[Diagnostic] {
        self.verdict().map_or(&[], |verdict| verdict.diagnostics.listed())
    }

    /// The bytes of each error.
    pub fn errors(&self) -> impl Iterator<Item = Span> {
        let errors = self.problems().iter().filter(|problem| problem.severity == Severity::Error);
        errors.map(|error| error.span).filter(|span| !span.is_empty())
    }
}
