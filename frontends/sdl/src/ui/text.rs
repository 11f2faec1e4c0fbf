//! Lines and paragraphs.

use tomlquest_paint::{Argb, Face, Point, Rect};
use tomlquest_screens::words::{Line, unspaced_pieces};

use super::{Ui, ink};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    fn start(self, area: Rect, width: i32) -> i32 {
        match self {
            Self::Left => area.x,
            Self::Centre => area.x + (area.w - width) / 2,
            Self::Right => area.right() - width,
        }
    }
}

/// A word, its colour, and where it starts on its line.
type Placed = (String, Argb, i32);

impl Ui<'_> {
    /// One line, centred from top to bottom, a little smaller if that makes it fit, and else with an ellipsis.
    pub fn label(&mut self, text: &str, area: Rect, face: Face, color: Argb, align: Align) {
        let mut shown: String = text.chars().take(300).collect();
        let mut faces =
            [8, 7, 6].map(|eighths| Face { size: face.size * eighths / 8, ..face }).into_iter();
        let face = faces
            .find(|&it| (it == face || it.size >= 12) && self.fonts.width(&shown, it) <= area.w)
            .unwrap_or(face);
        if self.fonts.width(&shown, face) > area.w {
            self.layout.cut_texts.push(text.to_owned());
            while self.fonts.width(&shown, face) + face.size > area.w && shown.pop().is_some() {}
            shown.push('…');
        }
        let x = align.start(area, self.fonts.width(&shown, face));
        self.fonts.draw(
            self.canvas,
            &shown,
            (x, area.y + (area.h - face.line_height()) / 2),
            face,
            color,
        );
    }

    /// Text with a dark edge, to be read over anything. `(x, y)` is the middle of its top.
    pub fn outlined(&mut self, text: &str, (x, y): Point, face: Face, color: Argb) {
        let (x, edge) = (x - self.fonts.width(text, face) / 2, (face.size / 14).max(1));
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, 2)] {
            self.fonts.draw(
                self.canvas,
                text,
                (x + dx * edge, y + dy * edge),
                face,
                color & 0xff00_0000,
            );
        }
        self.fonts.draw(self.canvas, text, (x, y), face, color);
    }

    /// Each row of a paragraph, with its width.
    fn wrap(&mut self, line: &Line, width: i32, face: Face) -> Vec<(Vec<Placed>, i32)> {
        let (mut rows, space) = (vec![(Vec::new(), 0)], self.fonts.width(" ", face));
        for span in &line.0 {
            // Nothing is typed here, and French keeps its tall punctuation with the word before.
            let text = [" :", " ;", " !", " ?", " »", " %", "« "]
                .iter()
                .fold(span.text.replace('`', ""), |text, pair| {
                    text.replace(pair, &pair.replace(' ', "\u{a0}"))
                });
            // Each word, and whether it follows a space. Chinese and Japanese break with none.
            let pieces = text
                .split(' ')
                .filter(|word| !word.is_empty())
                .flat_map(|word| unspaced_pieces(word).enumerate());
            let mut words = Vec::from_iter(pieces.map(|(nth, word)| (word.to_owned(), nth == 0)));
            words.reverse();
            while let Some((mut word, is_spaced)) = words.pop() {
                let space = if is_spaced { space } else { 0 };
                let mut used = 0;
                let too_far = word.char_indices().skip(1).find(|&(_, c)| {
                    used += self.fonts.width(c.encode_utf8(&mut [0; 4]), face);
                    used > width + width / 8
                });
                words.extend(too_far.map(|(at, _)| {
                    (
                        word.split_off(
                            word.floor_char_boundary(at * 3 / 4).max(word.ceil_char_boundary(1)),
                        ),
                        true,
                    )
                }));
                let length = self.fonts.width(&word, face);
                let (row, end) = match rows.last_mut() {
                    Some((row, end)) if row.is_empty() || *end + space + length <= width => {
                        (row, end)
                    }
                    _ => {
                        rows.push((vec![(word, ink(span.tone), 0)], length));
                        continue;
                    }
                };
                let start = if row.is_empty() { 0 } else { *end + space };
                row.push((word, ink(span.tone), start));
                *end = start + length;
            }
        }
        rows.retain(|(row, _)| !row.is_empty());
        rows
    }

    /// The width and height that a paragraph takes within a width.
    pub fn extent(&mut self, line: &Line, width: i32, face: Face) -> (i32, i32) {
        let rows = self.wrap(line, width, face);
        (
            rows.iter().map(|&(_, width)| width).max().unwrap_or(0),
            rows.len() as i32 * face.line_height(),
        )
    }

    /// A paragraph from the top of `area`, which loses the height that it takes.
    pub fn paragraph(&mut self, line: &Line, area: &mut Rect, face: Face, align: Align) {
        for (words, width) in self.wrap(line, area.w, face) {
            let row = area.cut_top(face.line_height());
            for (word, color, x) in
                words.into_iter().filter(|_| row.within(self.canvas.clip).h > 0).collect::<Vec<_>>()
            {
                self.fonts.draw(
                    self.canvas,
                    &word,
                    (align.start(row, width) + x, row.y),
                    face,
                    color,
                );
            }
        }
    }

    /// Paragraphs with a little space after each.
    pub fn paragraphs<'l>(
        &mut self,
        lines: impl IntoIterator<Item = &'l Line>,
        area: &mut Rect,
        face: Face,
        align: Align,
    ) {
        for line in lines.into_iter().filter(|line| line.0.iter().any(|span| !span.text.is_empty()))
        {
            self.paragraph(line, area, face, align);
            area.cut_top(self.gap() / 2);
        }
    }
}
