//! Panels, buttons, bars and scrolling.

use tomlquest_engine::game::Command;
use tomlquest_paint::{Argb, Rect, mix};
use tomlquest_screens::prompt::Request;
use tomlquest_screens::words::{Line, Span, Tone};
use tomlquest_screens::{Entry, Gauge, GaugeKind, Icon};

use super::{Action, Align, GOLD, PANEL, RIM, SHADE, Ui, VOID, WELL, ink};
use crate::controls::Control;

const BUTTON: Argb = 0xff3a_3852;
const BUTTON_IN_FOCUS: Argb = 0xff48_446e;

pub(crate) struct Button {
    pub label: String,
    pub detail: Line,
    pub icon: Option<Icon>,
    pub action: Action,
    pub refusal: Option<String>,
    pub number: Option<usize>,
}

impl Button {
    pub fn new(label: String, action: Action) -> Self {
        Self { label, detail: Line::default(), icon: None, action, refusal: None, number: None }
    }

    /// The first nine of a menu have a number key.
    pub fn menu(entries: &[Entry]) -> Vec<Self> {
        let button = |(number, entry): (usize, &Entry)| Self {
            detail: Line(entry.detail.0.iter().cloned().chain(price(entry)).collect()),
            icon: entry.icon,
            refusal: entry.refusal.clone(),
            number: (number <= 9).then_some(number),
            ..Self::new(entry.label.clone(), Action::Ask(entry.request.clone()))
        };
        (1..).zip(entries).map(button).collect()
    }
}

/// In a shop the price is worth seeing on every button, and not only on the one in focus.
fn price(entry: &Entry) -> Option<Span> {
    let each = entry.needs.iter().map(|need| format!("{} {}", need.need, need.name));
    let is_purchase = matches!(
        entry.request,
        Request::Play(Command::Buy(..) | Command::Learn(_) | Command::Say(_))
    );
    let mark = if entry.detail.0.iter().all(|it| it.text.is_empty()) { "" } else { "· " };
    (is_purchase && !entry.needs.is_empty())
        .then(|| Tone::Strong.of(format!("{mark}{}", each.collect::<Vec<_>>().join(", "))))
}

impl Ui<'_> {
    /// The thickness of a rim.
    pub fn hairline(&self) -> i32 {
        (self.px * 2 / 3).max(1)
    }

    pub fn plate(&mut self, area: Rect, fill: Argb, rim: Argb) {
        let line = self.hairline();
        self.canvas.fill_notched(area, line, rim);
        self.canvas.fill(area.inset(line), fill);
    }

    /// A dark ground for text over the map.
    pub fn card(&mut self, area: Rect) {
        self.canvas.fill_notched(area, self.hairline(), SHADE);
    }

    /// A window in the middle of the screen, with a heading. Gives the room inside it.
    pub fn dialog(&mut self, title: &str, width: i32, inner_height: i32, can_close: bool) -> Rect {
        let (gap, line) = (self.gap(), self.hairline());
        let heading = self.reachable(self.em * 5 / 2);
        let frame = self
            .canvas
            .bounds()
            .inset(gap)
            .centred(width, inner_height + heading + 3 * gap + 2 * line);
        self.canvas.fill_notched(frame.inset(-line), 2 * line, VOID);
        self.plate(frame, PANEL, RIM);
        let mut inside = frame.inset(line);
        let mut bar = inside.cut_top(heading);
        self.canvas.fill(bar, WELL);
        self.canvas.fill(Rect { y: bar.bottom(), h: line, ..bar }, RIM);
        if can_close {
            let cross = bar.cut_right(heading);
            let is_hovered = self.shortcut(cross, "×", Action::Press(Control::Back));
            self.label(
                "×",
                cross,
                self.bold(140),
                if is_hovered { GOLD } else { ink(Tone::Faint) },
                Align::Centre,
            );
        }
        bar.cut_left(gap * 3 / 2);
        let face = self.largest_for(title, bar.w, &[120, 100]).unwrap_or(self.bold(90));
        self.label(title, bar, face, GOLD, Align::Left);
        inside.inset(gap * 3 / 2)
    }

    /// A dialog as tall as what `paint` puts in it, which scrolls if the screen is not.
    pub fn fitted_dialog(
        &mut self,
        title: &str,
        ems: i32,
        can_close: bool,
        paint: impl Fn(&mut Self, &mut Rect),
    ) {
        let width = (ems * self.em).min(self.canvas.bounds().w - 2 * self.gap());
        let inner = width - 3 * self.gap() - 2 * self.hairline();
        let height = self.height_of(inner, &paint);
        let inside = self.dialog(title, width, height, can_close);
        self.scrolling(inside, paint);
    }

    /// How much `paint` takes from the top of an area of this width.
    pub fn height_of(&mut self, width: i32, paint: impl Fn(&mut Self, &mut Rect)) -> i32 {
        self.measure(|ui| {
            let mut area = Rect::new(0, 0, width, 0);
            paint(ui, &mut area);
            area.y
        })
    }

    /// `paint` takes what it needs from the top of the area that it is given.
    pub fn scrolling(&mut self, area: Rect, paint: impl Fn(&mut Self, &mut Rect)) {
        let top = area.y - self.cursor.scroll;
        let mut content = Rect { y: top, ..area };
        let before = self.layout.spots.len();
        self.clipped(area, |ui| paint(ui, &mut content));
        self.layout.spots[before..].iter_mut().for_each(|it| it.does_scroll = true);
        let (height, line) = (content.y - top, self.hairline());
        self.layout.scroller = Some((area, (height - area.h).max(0)));
        if height > area.h {
            let track = Rect::new(area.right() + 2 * line, area.y, 3 * line, area.h);
            let share = |length: i32| {
                (i64::from(length) * i64::from(area.h) / i64::from(height.max(1))) as i32
            };
            self.canvas.fill(track, WELL);
            self.canvas.fill(
                Rect { y: area.y + share(self.cursor.scroll), h: share(area.h).max(line), ..track },
                ink(Tone::Faint),
            );
        }
    }

    /// The focus shows as a rim and a marker, and so not by colour alone.
    pub fn button_plate(&mut self, area: Rect, has_focus: bool, is_enabled: bool) {
        let (line, fill) = (self.hairline(), if has_focus { BUTTON_IN_FOCUS } else { BUTTON });
        let fill = if is_enabled { fill } else { mix(WELL, fill, 90) };
        self.plate(area, fill, if has_focus { GOLD } else { mix(fill, VOID, 110) });
        if is_enabled {
            self.canvas.fill(Rect { h: line, ..area.inset(line) }, 0x28ff_ffff);
        }
        if has_focus {
            self.canvas.fill(Rect { w: 2 * line, ..area.inset(line) }, GOLD);
        }
    }

    /// A button from the top of `area`. One that is disabled says why in place of its detail.
    pub fn button(&mut self, button: &Button, area: &mut Rect) {
        let (gap, small, strong) = (self.gap(), self.small(), self.bold(100));
        let icon_side = button.icon.map_or(0, |_| 16 * (self.em / 8).max(2));
        let number = button.number.filter(|_| !self.uses_touch);
        let number_width = number.map_or(0, |_| self.em);
        let detail = button
            .refusal
            .as_ref()
            .map_or_else(|| button.detail.clone(), |reason| Tone::Warning.of(reason).into());
        let text_width =
            area.w - 3 * gap - number_width - if icon_side > 0 { icon_side + gap } else { 0 };
        let name = Line::from(
            if button.refusal.is_none() { Tone::Plain } else { Tone::Faint }.of(&button.label),
        );
        let name_height = self.extent(&name, text_width, strong).1.max(strong.line_height());
        let text_height = name_height + self.extent(&detail, text_width, small).1;
        let frame = area.cut_top(self.reachable(text_height.max(icon_side) + gap));
        area.cut_top(gap / 2);
        let (has_focus, is_enabled) =
            (self.spot(frame, &button.label, button.action.clone()), button.refusal.is_none());
        if let Some(spot) = self.layout.spots.last_mut() {
            (spot.is_enabled, spot.number) = (is_enabled, button.number);
        }
        if frame.within(self.canvas.clip).h == 0 {
            return;
        }
        self.button_plate(frame, has_focus, is_enabled);
        let mut inside = Rect { x: frame.x + gap * 3 / 2, w: frame.w - 5 * gap / 2, ..frame };
        if let Some(number) = number {
            self.label(
                &number.to_string(),
                inside.cut_right(number_width),
                small,
                ink(Tone::Faint),
                Align::Right,
            );
        }
        if let Some(icon) = button.icon {
            self.icon(icon, inside.cut_left(icon_side), if is_enabled { 0 } else { 0x7023_222f });
            inside.cut_left(gap);
        }
        let mut text = Rect { y: frame.y + (frame.h - text_height) / 2, w: text_width, ..inside };
        self.paragraph(&name, &mut text.cut_top(name_height), strong, Align::Left);
        self.paragraph(&detail, &mut text, small, Align::Left);
    }

    pub fn buttons(&mut self, buttons: &[Button], area: &mut Rect) {
        buttons.iter().for_each(|button| self.button(button, area));
    }

    /// Side by side, where height is scarce.
    pub fn packed_buttons(&mut self, buttons: &[Button], area: &mut Rect) {
        for row in buttons.chunks(if self.is_tight() {
            (area.w / (12 * self.em)).max(2) as usize
        } else {
            1
        }) {
            let (gap, mut rest) = (self.gap() / 2, *area);
            let width = (area.w + gap) / row.len() as i32;
            for button in row {
                let mut column = Rect { w: width - gap, ..rest.cut_left(width) };
                self.button(button, &mut column);
                area.cut_top((column.y - area.y).max(0));
            }
        }
    }

    /// A bar that is `value` out of `max` full.
    pub fn bar(&mut self, area: Rect, (value, max): (u32, u32), color: Argb) {
        self.canvas.fill(area, VOID);
        let inside = area.inset((self.px / 2).max(1));
        let full = Rect {
            w: (u64::from(value.min(max)) * inside.w.max(0) as u64).div_ceil(max.max(1).into())
                as i32,
            ..inside
        };
        self.canvas.fill(inside, mix(VOID, color, 45));
        self.canvas.fill(full, color);
        self.canvas.fill(Rect { h: full.h / 3, ..full }, 0x30ff_ffff);
    }

    /// Each is dark from where its points run out. They overlap if they must.
    fn icons(&mut self, gauge: &Gauge, icon: Icon, each: u32, area: Rect) {
        let count = gauge.max.div_ceil(each);
        let pitch = area.h.min((area.w - area.h) / (count as i32 - 1).max(1));
        for place in 0..count {
            let square = Rect { x: area.x + place as i32 * pitch, w: area.h, ..area };
            let share = gauge.value.saturating_sub(place * each).min(each);
            let full =
                Rect { w: (square.w as u64 * u64::from(share) / u64::from(each)) as i32, ..square };
            self.icon(icon, square, 0xe040_3c50);
            self.clipped(full, |ui| ui.icon(icon, square, 0));
        }
    }

    pub fn gauge(&mut self, gauge: &Gauge, area: Rect) {
        let color = match gauge.kind {
            GaugeKind::Health if u64::from(gauge.value) * 3 > gauge.max.into() => 0xff3c_9a4a,
            GaugeKind::Health | GaugeKind::Foe => 0xffc2_3a44,
            GaugeKind::Own(color) => tomlquest_paint::Canvas::argb(color),
            GaugeKind::Icons(icon, each) => return self.icons(gauge, icon, each, area),
            GaugeKind::Experience => 0xff3f_74c8,
        };
        self.bar(area, (gauge.value, gauge.max), color);
        let face = tomlquest_paint::Face { is_bold: true, ..self.small() };
        self.outlined(
            &format!("{} {}", gauge.label, gauge.reading),
            (area.centre().0, area.y + (area.h - face.line_height()) / 2),
            face,
            0xffff_ffff,
        );
    }
}
