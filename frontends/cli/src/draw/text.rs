//! One line of styled text, which knows its width on screen.

use std::env;
use std::io::IsTerminal;

use crossterm::style::{self, Attribute, ContentStyle};
use tomlquest_engine::pack::Color;
use tomlquest_screens::words::{Line, Tone};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The colours that an output can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    None,
    Indexed,
    True,
}

impl Colors {
    pub fn of(stream: &impl IsTerminal) -> Self {
        let is = |name: &str, values: &[&str]| {
            env::var(name).is_ok_and(|value| values.contains(&value.as_str()))
        };
        if !stream.is_terminal()
            || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || is("TERM", &["dumb"])
        {
            Self::None
        } else if is("COLORTERM", &["truecolor", "24bit"]) {
            Self::True
        } else {
            Self::Indexed
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Toned(Tone),
    /// Something to type.
    Command,
    /// A pack's own colour.
    Painted(Color),
}

impl Style {
    fn content_style(self, colors: Colors) -> ContentStyle {
        let (color, attribute) = match self {
            Self::Toned(Tone::Plain) => (None, None),
            Self::Toned(Tone::Faint) => (Some(style::Color::AnsiValue(245)), None),
            Self::Toned(Tone::Good) => (Some(style::Color::DarkGreen), None),
            Self::Toned(Tone::Warning) => (Some(style::Color::DarkYellow), None),
            Self::Toned(Tone::Bad) => (Some(style::Color::Red), None),
            // White would vanish on a light background, where the default colour does not.
            Self::Toned(Tone::Strong) | Self::Painted(Color(255, 255, 255)) => {
                (None, Some(Attribute::Bold))
            }
            Self::Command => (Some(style::Color::DarkCyan), Some(Attribute::Bold)),
            Self::Painted(Color(r, g, b)) if colors == Colors::True => {
                (Some(style::Color::Rgb { r, g, b }), None)
            }
            Self::Painted(Color(r, g, b)) => {
                // The steps of the 6x6x6 cube are 0, 95, 135, 175, 215 and 255.
                let step = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
                (Some(style::Color::AnsiValue(16 + 36 * step(r) + 6 * step(g) + step(b))), None)
            }
        };
        ContentStyle {
            foreground_color: color,
            attributes: attribute.map(Into::into).unwrap_or_default(),
            ..ContentStyle::default()
        }
    }
}

#[derive(Clone, Default)]
pub struct Text(Vec<(Style, String)>);

impl Text {
    pub fn plain(text: &str) -> Self {
        Self::toned(Tone::Plain, text)
    }

    pub fn colored(color: Color, text: &str) -> Self {
        Self::styled(Style::Painted(color), text)
    }

    pub fn styled(style: Style, text: &str) -> Self {
        let mut line = Self::default();
        line.push(style, text);
        line
    }

    /// What stands between backquotes is picked out as a command.
    pub fn toned(tone: Tone, text: &str) -> Self {
        let mut line = Self::default();
        let mut rest = text;
        while let Some((before, (command, after))) =
            rest.split_once('`').and_then(|(before, rest)| Some((before, rest.split_once('`')?)))
        {
            line.push(Style::Toned(tone), before);
            line.push(Style::Command, &format!("`{command}`"));
            rest = after;
        }
        line.push(Style::Toned(tone), rest);
        line
    }

    pub fn of(line: &Line) -> Self {
        Self::join(line.0.iter().map(|span| Self::toned(span.tone, &span.text)), " ")
    }

    /// The parts that are not empty, with a separator between two.
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.0.is_empty());
        parts
            .reduce(|line, part| line.then(&Self::plain(separator)).then(&part))
            .unwrap_or_default()
    }

    pub fn push(&mut self, style: Style, text: &str) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some((last, run)) if *last == style => run.push_str(text),
            _ => self.0.push((style, text.to_owned())),
        }
    }

    pub fn then(mut self, more: &Self) -> Self {
        more.0.iter().for_each(|(style, text)| self.push(*style, text));
        self
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    pub fn padded(mut self, width: usize) -> Self {
        self.push(Style::Toned(Tone::Plain), &" ".repeat(width.saturating_sub(self.width())));
        self
    }

    pub fn faded(mut self) -> Self {
        self.0.iter_mut().for_each(|(style, _)| *style = Style::Toned(Tone::Faint));
        self
    }

    fn chars(&self) -> impl Iterator<Item = (Style, char)> {
        self.0.iter().flat_map(|(style, text)| text.chars().map(|c| (*style, c)))
    }

    fn of_chars(chars: &[(Style, char)]) -> Self {
        let mut line = Self::default();
        chars.iter().for_each(|&(style, c)| line.push(style, c.encode_utf8(&mut [0; 4])));
        line
    }

    /// At most `width` wide, with an ellipsis if anything was cut.
    pub fn cut(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let chars: Vec<_> = self.chars().collect();
        Self::of_chars(&chars[..fitting(&chars, width.saturating_sub(1))]).then(&Self::plain("…"))
    }

    /// Broken at spaces into lines of at most `width`, with all but the first indented.
    pub fn wrap(&self, width: usize, indent: usize) -> Vec<Self> {
        let (chars, indent): (Vec<_>, _) = (self.chars().collect(), indent.min(width / 2));
        let (mut lines, mut rest) = (Vec::new(), &chars[..]);
        loop {
            let margin = if lines.is_empty() { 0 } else { indent };
            let most = fitting(rest, width - margin).max(1).min(rest.len());
            // French sets a space before its tall punctuation, and a command is best left whole.
            let is_break = |&at: &usize| {
                rest[at].1 == ' '
                    && rest[at].0 != Style::Command
                    && !rest.get(at + 1).is_some_and(|(_, next)| ":;!?»%".contains(*next))
            };
            let is_between_pieces = |&at: &usize| {
                let pair = String::from_iter([rest[at - 1].1, rest[at].1]);
                !pair.contains(' ') && tomlquest_screens::words::unspaced_pieces(&pair).count() > 1
            };
            let end = if most == rest.len() {
                most
            } else {
                (1..=most).rev().find(|at| is_break(at) || is_between_pieces(at)).unwrap_or(most)
            };
            lines.push(Self::default().padded(margin).then(&Self::of_chars(&rest[..end])));
            rest = &rest[end + rest[end..].iter().take_while(|(_, c)| *c == ' ').count()..];
            if rest.is_empty() {
                return lines;
            }
        }
    }

    /// The text with its escape codes, if colours are wanted.
    pub fn paint(&self, colors: Colors) -> String {
        let painted = |(style, text): &(Style, String)| match colors {
            Colors::None => text.clone(),
            _ => style.content_style(colors).apply(text).to_string(),
        };
        self.0.iter().map(painted).collect::<String>().trim_end().to_owned()
    }
}

/// How many characters fit in a width.
fn fitting(chars: &[(Style, char)], width: usize) -> usize {
    let mut used = 0;
    chars
        .iter()
        .take_while(|(_, c)| {
            used += c.width().unwrap_or(0);
            used <= width
        })
        .count()
}

/// Rows with their cells lined up. A row of one cell spans them all.
pub fn columns(rows: &[Vec<Text>], width: usize) -> Vec<Text> {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows.iter().filter(|row| row.len() > 1) {
        widths.resize(widths.len().max(row.len()), 0);
        // A row's last cell may run on, so it widens no column.
        for (column, cell) in widths.iter_mut().zip(&row[..row.len() - 1]) {
            *column = (*column).max(cell.width().min(width * 9 / 20));
        }
    }
    let split = |row: &Vec<Text>| {
        let (last, before) = row.split_last()?;
        let cells = before.iter().zip(&widths).filter(|&(_, &width)| width > 0);
        let start = cells.fold(Text::default(), |line, (cell, &width)| {
            line.then(&cell.clone().padded(width)).then(&Text::plain("  "))
        });
        Some((start, last.clone()))
    };
    let rows: Vec<(Text, Text)> = rows.iter().filter_map(split).collect();
    // A sentence would come out a word or two to a line, so the last column goes underneath.
    let is_stacked = rows
        .iter()
        .any(|(start, last)| start.width() > width * 3 / 5 && start.width() + last.width() > width);
    let lay_out = |(start, last): (Text, Text)| {
        let indent = start.width();
        if is_stacked && indent > 0 && last.width() > 0 {
            return [start.wrap(width, 4), Text::default().padded(4).then(&last).wrap(width, 4)]
                .concat();
        }
        start.then(&last).wrap(width, indent)
    };
    rows.into_iter().flat_map(lay_out).collect()
}
