//! A function's control-flow graph, laid out in layers and drawn as SVG.
//!
//! [`ranks`] puts each block below those that lead to it, [`layers`] orders each row and gives
//! long edges a lane, [`columns`] lines the rows up, and [`layout`] routes the edges.

mod card;
mod columns;
mod layers;
mod layout;
mod ranks;
mod svg;

use borsh::{BorshDeserialize, BorshSerialize};

pub use self::card::Card;
use self::layout::Layout;
pub use self::layout::Route;
use self::ranks::Ranks;
use crate::model::{BasicBlock, Listing, MOST_BLOCKS, grouped};

const MOST_EDGES: usize = 20_000;

/// In pixels, from the top left of the drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    pub fn covers(self, other: Self) -> bool {
        self.x <= other.x
            && other.right() <= self.right()
            && self.y <= other.y
            && other.bottom() <= self.bottom()
    }

    pub fn grown(self, margin: f64) -> Self {
        let (width, height) = (self.width + 2.0 * margin, self.height + 2.0 * margin);
        Self { x: self.x - margin, y: self.y - margin, width, height }
    }
}

/// Why a function is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    Blocks,
    Edges,
    Lanes,
}

impl std::fmt::Display for TooLarge {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (limit, what) = match self {
            Self::Blocks => (MOST_BLOCKS, "blocks"),
            Self::Edges => (MOST_EDGES, "branches"),
            Self::Lanes => {
                (layers::MOST_LANE_STEPS, "places where a branch passes a row of blocks")
            }
        };
        let limit = grouped(limit as u64);
        write!(f, "This function is too large to draw: it has more than {limit} {what}.")
    }
}

pub struct Graph {
    pub blocks: Vec<BasicBlock>,
    /// What each block shows, and where.
    pub cards: Vec<Card>,
    pub boxes: Vec<Rect>,
    pub routes: Vec<Route>,
    pub bounds: Rect,
}

impl Graph {
    pub fn new(blocks: Vec<BasicBlock>, listing: Option<&dyn Listing>) -> Result<Self, TooLarge> {
        if blocks.iter().map(|block| block.successors.len()).sum::<usize>() > MOST_EDGES {
            return Err(TooLarge::Edges);
        }
        let ranks = Ranks::of(&blocks);
        let layers = layers::Layers::new(&blocks, &ranks)?;
        let cards = card::cards(&blocks, &ranks, listing);
        let Layout { boxes, routes, bounds } = Layout::new(&layers, &cards);
        Ok(Self { blocks, cards, boxes, routes, bounds })
    }
}
