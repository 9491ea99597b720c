//! The graph as SVG: a window of it for the page, or all of it as a file.
//!
//! The page inserts this markup as it is, so a shader's text gets in only through [`Escaped`].

use std::fmt::{self, Display, Formatter, Write};

use super::card::{LETTER_WIDTH, LINE_HEIGHT, PADDING, TITLE_HEIGHT, clipped};
use super::{Graph, Rect, Route};
use crate::model::{Order, Role};

const MOST_LABEL_LETTERS: usize = 16;
const MOST_PASSING_ROUTES: usize = 300;
const ARROW: f64 = 7.0;

impl Graph {
    /// What shows in `area`, for a page that has the styles.
    pub fn svg_window(&self, area: Rect, has_text: bool) -> String {
        Drawing { graph: self, area, has_text, title: None }.to_string()
    }

    pub fn svg_file(&self, title: &str) -> String {
        Drawing { graph: self, area: self.bounds, has_text: true, title: Some(title) }.to_string()
    }
}

struct Drawing<'a> {
    graph: &'a Graph,
    area: Rect,
    has_text: bool,
    /// Only a file has one.
    title: Option<&'a str>,
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [x, y, width, height] = pixels(self.area);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}""#)?;
        writeln!(f, r#" width="{width}" height="{height}" xml:space="preserve">"#)?;
        if let Some(title) = self.title {
            let style = include_str!("file.css");
            writeln!(
                f,
                "<title>{}</title>\n<style>\n{style}</style>",
                Escaped(&clipped(title, 200))
            )?;
            writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        }
        let boxes = &self.graph.boxes;
        let blocks: Vec<_> = (0..boxes.len()).filter(|&it| boxes[it].overlaps(self.area)).collect();
        let routes = self.routes(blocks.len());
        routes.iter().try_for_each(|route| self.route(route, f))?;
        blocks.iter().try_for_each(|&block| self.block(block, f))?;
        if self.has_text {
            routes.iter().try_for_each(|route| self.route_label(route, f))?;
        }
        writeln!(f, "</svg>")
    }
}

impl Drawing<'_> {
    /// Those that cross the area. Thousands would stall the page and paint only a smear, so a
    /// window leaves out the widest of so many.
    fn routes(&self, blocks: usize) -> Vec<&Route> {
        let all = &self.graph.routes;
        let crossing = all.iter().map(reach).zip(0..).filter(|it| it.0.overlaps(self.area));
        let mut crossing: Vec<_> = crossing.map(|(area, at)| (area.width as usize, at)).collect();
        let most = MOST_PASSING_ROUTES + 4 * blocks;
        if self.title.is_none() && crossing.len() > most {
            crossing.order();
            crossing.truncate(most);
        }
        crossing.into_iter().map(|(_, at): (usize, usize)| &all[at]).collect()
    }

    fn route(&self, route: &Route, f: &mut Formatter) -> fmt::Result {
        let target = self.graph.blocks[route.source].successors[route.branch].target;
        let (source, class) =
            (route.source, if route.leads_back { "branch back" } else { "branch" });
        write!(f, r#"<g class="{class}" data-from="{source}" data-to="{target}"><path d=""#)?;
        let mut points: Vec<_> = route.points.iter().map(|&(x, y)| (x as i64, y as i64)).collect();
        let (last, arrow) = (points.len() - 1, ARROW as i64);
        let (tip_x, tip_y) = points[last];
        write!(f, "M{} {}", points[0].0, points[0].1)?;
        if source == target {
            points[last].0 += arrow;
            f.write_char('C')?;
            points[1..].iter().try_for_each(|(x, y)| write!(f, " {x} {y}"))?;
            return writeln!(f, r#""/><path class="tip" d="M{tip_x} {tip_y}l{arrow} -4v8z"/></g>"#);
        }
        let rise = if route.leads_back { arrow } else { -arrow };
        points[last].1 += if route.joins { 0 } else { rise };
        for pair in points.windows(2) {
            let ((from_x, from_y), (x, y)) = (pair[0], pair[1]);
            let middle = from_y.midpoint(y);
            match from_x == x {
                true => write!(f, "V{y}")?,
                false => write!(f, "C{from_x} {middle} {x} {middle} {x} {y}")?,
            }
        }
        if !route.joins {
            write!(f, r#""/><path class="tip" d="M{tip_x} {tip_y}l-4 {rise}h8z"#)?;
        }
        writeln!(f, r#""/></g>"#)
    }

    fn route_label(&self, route: &Route, f: &mut Formatter) -> fmt::Result {
        let label = &self.graph.blocks[route.source].successors[route.branch].label;
        let label = clipped(label, MOST_LABEL_LETTERS);
        let (x, y) = route.label_centre;
        let width = label.chars().count() as f64 * LETTER_WIDTH + 6.0;
        let area = Rect { x: x - width / 2.0, y: y - 8.0, width, height: 15.0 };
        if label.is_empty() || !area.overlaps(self.area) {
            return Ok(());
        }
        let [left, top, width, height] = pixels(area);
        write!(
            f,
            r#"<g class="when"><rect x="{left}" y="{top}" width="{width}" height="{height}" rx="7"/>"#
        )?;
        writeln!(f, r#"<text x="{}" y="{}">{}</text></g>"#, x as i64, top + 11, Escaped(&label))
    }

    fn block(&self, block: usize, f: &mut Formatter) -> fmt::Result {
        let card = &self.graph.cards[block];
        let ([x, y, width, height], marks) = (pixels(self.graph.boxes[block]), card.marks());
        let (padding, title) = (PADDING as i64, TITLE_HEIGHT as i64);
        f.write_str(r#"<g class="block"#)?;
        marks.iter().try_for_each(|mark| write!(f, " {mark}"))?;
        write!(f, r#"" data-block="{block}" transform="translate({x} {y})">"#)?;
        write!(f, r#"<rect width="{width}" height="{height}" rx="6"/>"#)?;
        let (across, down) = (width - 11, title - 6);
        write!(f, r#"<path d="M.5 {title}v-{down}q0 -5.5 5 -5.5h{across}q5 0 5 5.5v{down}z"/>"#)?;
        if self.has_text {
            write!(
                f,
                r#"<text class="name" x="{padding}" y="16">{}</text>"#,
                Escaped(&card.label)
            )?;
            if !marks.is_empty() {
                let (end, marks) = (width - padding, marks.join(", "));
                write!(f, r#"<text class="marks" x="{end}" y="16">{marks}</text>"#)?;
            }
            for (row, line) in (1..).zip(&card.lines) {
                write!(f, r#"<text x="{padding}" y="{}">"#, title + row * LINE_HEIGHT as i64)?;
                for (role, text) in line {
                    match role.map(Role::class) {
                        Some(class) => {
                            write!(f, r#"<tspan class="{class}">{}</tspan>"#, Escaped(text))?
                        }
                        None => Escaped(text).fmt(f)?,
                    }
                }
                f.write_str("</text>")?;
            }
        }
        writeln!(f, "</g>")
    }
}

fn pixels(area: Rect) -> [i64; 4] {
    [area.x, area.y, area.width, area.height].map(|length| length.round() as i64)
}

/// What a route and its label may paint.
fn reach(route: &Route) -> Rect {
    let ((mut left, mut top), (mut right, mut bottom)) = (route.points[0], route.points[0]);
    for &(x, y) in &route.points {
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
    }
    let area = Rect { x: left, y: top, width: right - left, height: bottom - top };
    area.grown(MOST_LABEL_LETTERS as f64 * LETTER_WIDTH / 2.0 + ARROW)
}

/// Text that [`clipped`] has rid of control characters, as the content of an element.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to hold these.
            ..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(letter),
        })
    }
}
