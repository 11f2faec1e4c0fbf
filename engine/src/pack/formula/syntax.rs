//! From the text of a formula to a tree of its words.

use std::ops::Range;

use winnow::ascii::digit1;
use winnow::combinator::{Infix, alt, expression, opt, preceded};
use winnow::error::{ErrMode, ParserError};
use winnow::stream::{LocatingSlice, Location, Stateful, Stream};
use winnow::token::take_while;
use winnow::{ModalResult, Parser};

use super::Operator;
use crate::source::{Help, MAX_AMOUNT, grouped, printable};

/// In characters.
pub(super) const MAX_LENGTH: usize = 4000;
/// Of parts within parts, once names are expanded.
pub(in crate::pack) const MAX_DEPTH: u32 = 200;
/// `not` binds more loosely than a comparison, and more tightly than `and`.
const NOT_POWER: i64 = 5;

/// A fault in a formula, at these bytes of it.
#[derive(Debug)]
pub(in crate::pack) struct Slip {
    pub span: Range<usize>,
    pub problem: String,
    pub help: Help,
}

impl Slip {
    pub fn new(span: Range<usize>, problem: impl Into<String>, help: impl Into<Help>) -> Self {
        Self { span, problem: problem.into(), help: help.into() }
    }

    pub fn too_deep(span: Range<usize>) -> Self {
        Self::new(span, format!("nests deeper than the limit of {MAX_DEPTH}"), "make it simpler")
    }
}

pub(in crate::pack) struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

pub(in crate::pack) struct Syntax<'a> {
    pub span: Range<usize>,
    pub form: Form<'a>,
}

pub(in crate::pack) enum Form<'a> {
    Number(i64),
    Dice(u32, u32),
    Name(&'a str),
    /// `who.name`, or `who.name(id)`.
    Member(Word<'a>, Word<'a>, Option<Word<'a>>),
    Call(Word<'a>, Vec<Syntax<'a>>),
    Both(Operator, Box<[Syntax<'a>; 2]>),
    Bracketed(Box<Syntax<'a>>),
}

struct Context<'a> {
    is_id: &'a dyn Fn(&str) -> bool,
    depth: u32,
}

impl std::fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.depth.fmt(f)
    }
}

type Input<'a, 'c> = Stateful<LocatingSlice<&'a str>, Context<'c>>;
type Parsed<T> = ModalResult<T, Slip>;

impl ParserError<Input<'_, '_>> for Slip {
    type Inner = Self;

    fn from_input(input: &Input<'_, '_>) -> Self {
        Self::new(input.current_token_start()..input.current_token_start(), "", "")
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// `is_id` tells whether a word with a hyphen or a leading digit is the id of a number or a formula.
pub(in crate::pack) fn parse<'a>(
    text: &'a str,
    is_id: &dyn Fn(&str) -> bool,
) -> Result<Syntax<'a>, Slip> {
    if let Some((past, _)) = text.char_indices().nth(MAX_LENGTH) {
        let problem =
            format!("is longer than the limit of {} characters", grouped(MAX_LENGTH as u64));
        return Err(Slip::new(past..past, problem, "give its parts names in `[formulas]`"));
    }
    let input =
        &mut Stateful { input: LocatingSlice::new(text), state: Context { is_id, depth: 0 } };
    let whole = from_power(0, input).and_then(|whole| {
        if input.eof_offset() == 0 { Ok(whole) } else { unexpected(input, "an operator") }
    });
    whole.map_err(|error| error.into_inner().unwrap_or_else(|_| Slip::from_input(input)))
}

fn refuse<T>(span: Range<usize>, problem: impl Into<String>, help: impl Into<Help>) -> Parsed<T> {
    Err(ErrMode::Cut(Slip::new(span, problem, help)))
}

pub(super) fn is_of_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn skip_spaces(input: &mut Input<'_, '_>) {
    let rest = *input.input;
    input.next_slice(rest.len() - rest.trim_start().len());
}

/// Whether this comes next, in which case it is passed over.
fn takes(input: &mut Input<'_, '_>, sign: char) -> bool {
    skip_spaces(input);
    let is_next = input.starts_with(sign);
    input.next_slice(usize::from(is_next));
    is_next
}

/// What comes next is not what is wanted. It may be another language's way to say something.
fn unexpected<T>(input: &mut Input<'_, '_>, wanted: &str) -> Parsed<T> {
    const HABITS: [(&str, &str); 18] = [
        ("&&", "write `and`"),
        ("&", "write `and`"),
        ("||", "write `or`"),
        ("|", "write `or`"),
        ("!", "write `not`"),
        ("=>", "write `>=`"),
        ("=<", "write `<=`"),
        ("=", "write `==`: a formula assigns nothing"),
        ("?", "write `if(test, then, else)`"),
        ("^", "there are no powers: write `x * x`"),
        ("*", "write a value on each side"),
        (".", "numbers are whole: write `x * 3 / 2` for `x * 1.5`"),
        ("×", "write `*`"),
        ("÷", "write `/`"),
        ("−", "write `-`"),
        ("[", "write `(`"),
        (")", "take it out, or open a bracket before it"),
        (",", "only a function takes commas"),
    ];
    let (start, rest) = (input.current_token_start(), *input.input);
    let Some(first) = rest.chars().next() else {
        return refuse(start..start, format!("ends where it needs {wanted}"), "finish it");
    };
    let word = &rest[..rest.find(|c| !is_of_a_word(c)).unwrap_or(rest.len()).max(first.len_utf8())];
    let usual = if wanted == "a value" {
        "write a number, a name or a bracket"
    } else {
        "put an operator such as `+` or `*` between two values"
    };
    let (found, help) =
        HABITS.into_iter().find(|(sign, _)| rest.starts_with(sign)).unwrap_or((word, usual));
    let sign = help
        .strip_prefix("write `")
        .and_then(|it| it.split('`').next())
        .filter(|it| it.len() <= 3 && *it != "(");
    let spaced = |it: &str| {
        if it.starts_with(char::is_alphabetic) { format!(" {it} ") } else { it.to_owned() }
    };
    let help = sign.map_or(help.into(), |sign| Help::swap(help, found, &spaced(sign)));
    refuse(
        start..start + found.len(),
        format!("has `{}` where it needs {wanted}", printable(found)),
        help,
    )
}

fn both<'a>(operator: Operator, left: Syntax<'a>, right: Syntax<'a>) -> Parsed<Syntax<'a>> {
    let is_order =
        |it| matches!(it, Operator::Less | Operator::AtMost | Operator::AtLeast | Operator::More);
    let span = left.span.start..right.span.end;
    if is_order(operator) && matches!(left.form, Form::Both(first, _) if is_order(first)) {
        return refuse(span, "compares three values at once", "write `a < b and b < c`");
    }
    Ok(Syntax { span, form: Form::Both(operator, Box::new([left, right])) })
}

fn infix<'a, 'c>(
    input: &mut Input<'a, 'c>,
) -> Parsed<Infix<Input<'a, 'c>, Syntax<'a>, ErrMode<Slip>>> {
    macro_rules! by_sign {
        ($sign:expr, $($text:literal $power:literal $operator:ident),*) => {
            match $sign {
                $($text => Some(Infix::Left($power, |_, left, right| both(Operator::$operator, left, right))),)*
                _ => None,
            }
        };
    }
    skip_spaces(input);
    let signs = alt((
        "<=",
        ">=",
        "==",
        "!=",
        take_while(1, ['<', '>', '+', '-', '*', '/', '%']),
        take_while(1.., is_of_a_word),
    ));
    let mut operators = signs.verify_map(|sign| {
        by_sign!(sign, "or" 1 Or, "and" 3 And, "==" 7 Equal, "!=" 7 Unequal, "<" 9 Less, "<=" 9 AtMost, ">=" 9 AtLeast, ">" 9 More,
            "+" 11 Add, "-" 11 Subtract, "*" 13 Multiply, "/" 13 Divide, "%" 13 Remainder)
    });
    operators.parse_next(input)
}

/// As far as its operators bind at least so tightly.
fn from_power<'a>(power: i64, input: &mut Input<'a, '_>) -> Parsed<Syntax<'a>> {
    input.state.depth += 1;
    if input.state.depth > MAX_DEPTH {
        return Err(ErrMode::Cut(Slip::too_deep(
            input.current_token_start()..input.current_token_start(),
        )));
    }
    let syntax = expression(operand).infix(infix).current_precedence_level(power).parse_next(input);
    skip_spaces(input);
    input.state.depth -= 1;
    syntax
}

pub fn how_to_subtract(one: &str, other: &str) -> Help {
    let (joined, spaced) = (format!("{one}-{other}"), format!("{one} - {other}"));
    Help::swap(
        format!(
            "an id may hold hyphens, so a minus between two names needs spaces: write `{spaced}`"
        ),
        &joined,
        &spaced,
    )
}

/// The length of the word that a text begins with. A hyphen joins a word, but before a digit only where that makes an id.
pub(super) fn word_length(text: &str, is_id: &dyn Fn(&str) -> bool) -> Option<usize> {
    let run = &text[..text.find(|c| !is_of_a_word(c) && c != '-').unwrap_or(text.len())];
    let ends = || run.match_indices('-').map(|(at, _)| at).chain([run.len()]);
    let is_numeric = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_minus = |&end: &usize| {
        is_numeric(run) || !run[end..].chars().nth(1).is_some_and(|c| c.is_alphabetic() || c == '_')
    };
    let is_one =
        |&end: &usize| is_id(&run[..end]) && !run[..end].bytes().all(|it| it.is_ascii_digit());
    ends().filter(is_minus).rfind(is_one).or_else(|| ends().find(is_minus)).filter(|&end| end > 0)
}

fn word<'a>(input: &mut Input<'a, '_>, wanted: &str) -> Parsed<Word<'a>> {
    let (start, rest) = (input.current_token_start(), *input.input);
    match word_length(rest, input.state.is_id) {
        Some(end)
            if let Some((one, other)) = rest[..end].rsplit_once('-')
                && rest[end..].starts_with('.') =>
        {
            refuse(
                start..start + end,
                format!("has `{}` as one name", &rest[..end]),
                how_to_subtract(one, other),
            )
        }
        Some(end) => Ok(Word { text: input.next_slice(end), span: start..start + end }),
        None => unexpected(input, wanted),
    }
}

fn operand<'a>(input: &mut Input<'a, '_>) -> Parsed<Syntax<'a>> {
    skip_spaces(input);
    let start = input.current_token_start();
    let zero = || Syntax { span: start..start, form: Form::Number(0) };
    let form = if takes(input, '-') {
        return both(Operator::Subtract, zero(), from_power(i64::MAX, input)?);
    } else if takes(input, '+') {
        return from_power(i64::MAX, input);
    } else if takes(input, '(') {
        let inner = from_power(0, input)?;
        close(input, start)?;
        Form::Bracketed(Box::new(inner))
    } else {
        match word(input, "a value")? {
            Word { text: "not", .. } => {
                return both(Operator::Equal, zero(), from_power(NOT_POWER, input)?);
            }
            word => after(word, input)?,
        }
    };
    Ok(Syntax { span: start..input.previous_token_end(), form })
}

fn close(input: &mut Input<'_, '_>, opened_at: usize) -> Parsed<()> {
    match takes(input, ')') {
        true => Ok(()),
        false if input.eof_offset() == 0 => {
            refuse(opened_at..opened_at + 1, "opens a bracket that is never closed", "add a `)`")
        }
        false => unexpected(input, "an operator or `)`"),
    }
}

/// What a word begins.
fn after<'a>(first: Word<'a>, input: &mut Input<'a, '_>) -> Parsed<Form<'a>> {
    if !(input.state.is_id)(first.text) || first.text.bytes().all(|it| it.is_ascii_digit()) {
        let mut numeral = (opt(digit1::<_, ()>), opt(preceded('d', digit1)));
        if let Ok((count, sides)) = numeral.parse(first.text) {
            return number(count.unwrap_or("1"), sides, first.span);
        }
    }
    if input.starts_with('.') {
        input.next_slice(1);
        let name = word(input, "the name of a number")?;
        let opened_at = input.current_token_start();
        if !(matches!(name.text, "has" | "carries") && takes(input, '(')) {
            return Ok(Form::Member(first, name, None));
        }
        skip_spaces(input);
        let (text, span) = take_while(0.., |c: char| !c.is_whitespace() && c != ')')
            .with_span()
            .parse_next(input)?;
        close(input, opened_at)?;
        return Ok(Form::Member(
            first,
            name,
            Some(Word { text: text.trim_matches(['"', '\'']), span }),
        ));
    }
    if !input.trim_start().starts_with('(') || !takes(input, '(') {
        return Ok(Form::Name(first.text));
    }
    let opened_at = input.current_token_start() - 1;
    let mut arguments = vec![from_power(0, input)?];
    while takes(input, ',') {
        arguments.push(from_power(0, input)?);
    }
    close(input, opened_at).map(|()| Form::Call(first, arguments))
}

fn number<'a>(count: &str, sides: Option<&str>, span: Range<usize>) -> Parsed<Form<'a>> {
    let of_dice = |digits: &str| digits.parse().ok().filter(|&it| it <= MAX_AMOUNT);
    let form = match sides {
        None => count.parse().ok().map(Form::Number),
        Some(sides) => {
            of_dice(count).zip(of_dice(sides)).map(|(count, sides)| Form::Dice(count, sides))
        }
    };
    match form {
        Some(Form::Dice(_, 0)) => refuse(
            span,
            "has a die with no side",
            "write the count and then the sides, as in `2d4`",
        ),
        Some(form) => Ok(form),
        None => refuse(span, "has a number that is too large", "make it smaller"),
    }
}
