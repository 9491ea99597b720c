//! The control-flow graph of one function at a time, and the way between it and the selection.

use super::protocol::{GraphRequest, GraphSummary, Move, Reply, Selection};
use super::{Explorer, excerpt};
use crate::analysis::graph::{Graph, TooLarge};
use crate::model::ControlFlow;

/// The chooser lists no more; the selection leads to the others.
const MOST_NAMES: usize = 1000;
const MOST_NAME_BYTES: usize = 200;

/// The function that was asked for last.
pub struct Drawn {
    function: u32,
    graph: Result<Graph, TooLarge>,
}

impl Explorer {
    pub(super) fn answer_graph(&mut self, request: GraphRequest) -> Reply {
        match request {
            GraphRequest::Functions => Reply::Names(
                (0..MOST_NAMES as u32).map_while(|at| self.function_name(at)).collect(),
            ),
            GraphRequest::Show { function, follows } => {
                let selected = self.selected_function().filter(|_| follows);
                let count = self.flow().map_or(0, ControlFlow::function_count) as u32;
                // An edit can take functions away.
                let function = selected.unwrap_or(if function < count { function } else { 0 });
                Reply::Graph(self.summarise_graph(function))
            }
            GraphRequest::Window { function, area, has_text } => {
                let markup = self.graph(function).map(|graph| graph.svg_window(area, has_text));
                Reply::Text(markup.unwrap_or_default())
            }
            GraphRequest::File { function } => {
                let name = self.function_name(function).unwrap_or_default();
                Reply::Text(self.graph(function).map(|it| it.svg_file(&name)).unwrap_or_default())
            }
            GraphRequest::Select { function, block } => {
                let block = self.graph(function).and_then(|graph| graph.blocks.get(block as usize));
                Reply::Focus(match block.map(|block| block.extent) {
                    Some(extent) => self.focus(Move::Select(extent)),
                    None => self.views().tree.focus(),
                })
            }
        }
    }

    pub(super) fn flow(&self) -> Option<&dyn ControlFlow> {
        let find = || self.document.as_ref().ok()?.control_flow();
        self.flow.get_or_init(find).as_deref().filter(|flow| flow.function_count() > 0)
    }

    fn flow_with(&self, function: u32) -> Option<&dyn ControlFlow> {
        self.flow().filter(|flow| (function as usize) < flow.function_count())
    }

    fn function_name(&self, function: u32) -> Option<String> {
        Some(excerpt(&self.flow_with(function)?.name(function as usize), MOST_NAME_BYTES))
    }

    fn selected_function(&self) -> Option<u32> {
        let flow = self.flow()?;
        let found =
            (0..flow.function_count()).find(|&at| starts_in(self.selection, flow.extent(at)));
        found.map(|at| at as u32)
    }

    fn lay_out(&mut self, function: u32) -> Option<&Result<Graph, TooLarge>> {
        if self.drawn.as_ref().is_none_or(|drawn| drawn.function != function) {
            let blocks =
                self.flow_with(function)?.blocks(function as usize).ok_or(TooLarge::Blocks);
            let graph =
                blocks.and_then(|blocks| Graph::new(blocks, self.views().listing.as_deref()));
            self.drawn = Some(Drawn { function, graph });
        }
        self.drawn.as_ref().map(|drawn| &drawn.graph)
    }

    fn graph(&mut self, function: u32) -> Option<&Graph> {
        self.lay_out(function)?.as_ref().ok()
    }

    fn summarise_graph(&mut self, function: u32) -> Option<GraphSummary> {
        let (name, selection) = (self.function_name(function)?, self.selection);
        let summary = GraphSummary { function, name, ..GraphSummary::default() };
        Some(match self.lay_out(function)? {
            Err(refusal) => GraphSummary { refusal: Some(refusal.to_string()), ..summary },
            Ok(graph) => {
                let selected = graph.blocks.iter().position(|it| starts_in(selection, it.extent));
                GraphSummary {
                    blocks: graph.blocks.len() as u32,
                    loops: graph.cards.iter().filter(|card| card.is_loop).count() as u32,
                    bounds: graph.bounds,
                    entry: graph.boxes.first().copied().unwrap_or_default(),
                    selected: selected.map(|block| (block as u32, graph.boxes[block])),
                    ..summary
                }
            }
        })
    }
}

fn starts_in(selection: Selection, extent: Selection) -> bool {
    !selection.span.is_empty() && extent.bit_range().contains(&selection.bit_range().start)
}
