//! Boxes and routes in pixels. Routes bend only between rows, so none runs through a box.

use super::layers::{ABOVE, BELOW, Edge, Layers};
use super::{Card, Rect, columns};
use crate::model::Order;

const MARGIN: f64 = 24.0;
const BLOCK_GAP: f64 = 28.0;
const LANE_WIDTH: f64 = 22.0;
const ROW_GAP: f64 = 48.0;
const MOST_ROW_GAP: f64 = 160.0;
const PORT_GAP: f64 = 56.0;
/// How far a branch from a block to itself stands out on the right.
const SELF_LOOP: f64 = 26.0;

type Point = (f64, f64);

pub struct Route {
    pub source: usize,
    /// Its place among the source's successors.
    pub branch: usize,
    pub leads_back: bool,
    /// Whether it ends on another route to the same target.
    pub joins: bool,
    /// From the source to the target. Each stretch leaves and arrives upright, except in a
    /// branch to the source itself, which goes round its two middle points.
    pub points: Vec<Point>,
    pub label_centre: Point,
}

pub struct Layout {
    pub boxes: Vec<Rect>,
    pub routes: Vec<Route>,
    pub bounds: Rect,
}

impl Layout {
    pub fn new(layers: &Layers, cards: &[Card]) -> Self {
        let mut widths = vec![LANE_WIDTH; layers.nodes.len()];
        widths.iter_mut().zip(cards).for_each(|(width, card)| *width = card.width() + BLOCK_GAP);
        for edge in layers.edges.iter().filter(|edge| edge.source == edge.target) {
            widths[edge.source] += 4.0 * SELF_LOOP;
        }
        let mut centres = columns::centres(layers, &widths);
        let left =
            centres.iter().zip(&widths).map(|(x, width)| x - width / 2.0).fold(0.0, f64::min);
        centres.iter_mut().for_each(|x| *x = (*x - left + MARGIN).round());
        let right =
            centres.iter().zip(&widths).map(|(x, width)| x + width / 2.0).fold(0.0, f64::max);

        let bands = bands(layers, cards, &centres);
        let place = |(block, card): (usize, &Card)| Rect {
            x: centres[block] - card.width() / 2.0,
            y: bands[layers.nodes[block].row][ABOVE],
            width: card.width(),
            height: card.height(),
        };
        let boxes: Vec<Rect> = cards.iter().enumerate().map(place).collect();
        let height = bands.last().map_or(0.0, |band| band[BELOW]) + MARGIN;
        let routes = Router { layers, centres, bands, boxes: &boxes }.routes();
        Self { boxes, routes, bounds: Rect { x: 0.0, y: 0.0, width: right + MARGIN, height } }
    }
}

/// The top and the bottom of each row. Links that reach far sideways get more room.
fn bands(layers: &Layers, cards: &[Card], centres: &[f64]) -> Vec<[f64; 2]> {
    let mut top = MARGIN;
    let band = |row: &Vec<usize>| {
        let height = row.iter().filter_map(|&node| cards.get(node)).map(Card::height);
        let band = [top, top + height.fold(0.0, f64::max)];
        let reaches = row.iter().flat_map(|&node| {
            let links = layers.nodes[node].links[BELOW].iter();
            links.map(move |&lower| (centres[lower] - centres[node]).abs())
        });
        top =
            band[BELOW] + (reaches.fold(0.0, f64::max) / 7.0).clamp(ROW_GAP, MOST_ROW_GAP).round();
        band
    };
    layers.rows.iter().map(band).collect()
}

struct Router<'a> {
    layers: &'a Layers,
    centres: Vec<f64>,
    bands: Vec<[f64; 2]>,
    boxes: &'a [Rect],
}

impl Router<'_> {
    fn routes(&self) -> Vec<Route> {
        let ports: Vec<_> = (0..self.boxes.len())
            .map(|block| [ABOVE, BELOW].map(|side| self.ports(block, side)))
            .collect();
        let route = |edge: &Edge| match edge.source == edge.target {
            true => self.self_loop(edge),
            false => self.route(edge, &ports),
        };
        self.layers.edges.iter().map(route).collect()
    }

    /// The links on one side of a block, from the left: the far end as a place in its row, and
    /// 1 for the second link to that end.
    fn ports(&self, block: usize, side: usize) -> Vec<(usize, usize)> {
        let nodes = &self.layers.nodes;
        let mut ports: Vec<_> =
            nodes[block].links[side].iter().map(|&other| (nodes[other].place, 0)).collect();
        ports.order();
        // Only a branch down and one back can join the same two nodes.
        for at in 1..ports.len() {
            ports[at].1 = usize::from(ports[at].0 == ports[at - 1].0);
        }
        ports
    }

    fn route(&self, edge: &Edge, ports: &[[Vec<(usize, usize)>; 2]]) -> Route {
        let nodes = &self.layers.nodes;
        let leads_back = nodes[edge.target].row < nodes[edge.source].row;
        let (near, far) = if leads_back { (BELOW, ABOVE) } else { (ABOVE, BELOW) };
        // Where a link meets its block, and where it meets the edge of the block's row.
        let port = |block: usize, side: usize, other: usize| {
            let (all, area) = (&ports[block][side], self.boxes[block]);
            let wanted = (nodes[other].place, usize::from(leads_back));
            let place = all.partition_point(|port| *port <= wanted) as f64 - 1.0;
            let count = all.len() as f64;
            let offset = (place - (count - 1.0) / 2.0) * PORT_GAP.min(area.width / (count + 1.0));
            let x = (self.centres[block] + offset).round();
            [(x, [area.y, area.bottom()][side]), (x, self.bands[nodes[block].row][side])]
        };
        let mut points = port(edge.source, far, edge.next).to_vec();
        let (mut last, mut node) = (edge.source, edge.next);
        while let Some(onward) = nodes[node].onward {
            let (x, band) = (self.centres[node], self.bands[nodes[node].row]);
            if last != edge.source && self.centres[last] == x {
                points.pop();
            } else {
                points.push((x, band[near]));
            }
            if edge.joins {
                break;
            }
            points.push((x, band[far]));
            (last, node) = (node, onward);
        }
        if !edge.joins {
            points.extend(port(edge.target, near, last).into_iter().rev());
        }
        let label_centre = ((points[1].0 + points[2].0) / 2.0, (points[1].1 + points[2].1) / 2.0);
        points.dedup();
        let Edge { source, branch, joins, .. } = *edge;
        Route { source, branch, leads_back, joins, points, label_centre }
    }

    fn self_loop(&self, edge: &Edge) -> Route {
        let area = self.boxes[edge.source];
        let (x, top, bottom) = (area.right(), area.y + 12.0, area.bottom() - 8.0);
        let outer = x + SELF_LOOP * 1.6;
        Route {
            source: edge.source,
            branch: edge.branch,
            leads_back: true,
            joins: false,
            points: vec![(x, bottom), (outer, bottom), (outer, top), (x, top)],
            label_centre: (x + SELF_LOOP * 1.2, (top + bottom) / 2.0),
        }
    }
}
