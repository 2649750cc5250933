//! A panel in the room's upper left corner: the CPU budget, who holds leases, and the colony.

use crate::kernel::feature::{Canvas, Color, Context, Point};
use crate::kernel::governor::{Class, FULL_BUCKET, Governor, Launch, Tier};
use crate::kernel::reasons::Named;
use crate::kernel::world::Room;
use crate::services::alerts::Alerts;

const CORNER: Point = Point(0.5, 0.5);
const WIDTH: f32 = 15.0;
const MARGIN: f32 = 0.4;
const ROW_HEIGHT: f32 = 0.9;
const FONT: f32 = 0.6;
const GAUGE: (f32, f32) = (4.0, 0.45);

struct Row {
    text: String,
    color: Color,
    /// A value and its most, shown as a bar.
    gauge: Option<(f32, f32)>,
}

fn note(color: Color, text: String) -> Row {
    Row { text, color, gauge: None }
}

fn meter(name: &str, color: Color, value: u32, most: u32) -> Row {
    Row { text: format!("{name} {value}/{most}"), color, gauge: Some((value as f32, most as f32)) }
}

pub fn draw(canvas: &mut Canvas, cx: &Context, room: &Room) {
    let mut rows = budget(cx);
    rows.extend(Class::ALL.iter().filter_map(|&class| lease(cx, class)));
    rows.extend(colony(room));
    let troubles = cx.get::<Alerts>().standing().into_iter().filter(|&(_, at)| at.is_none_or(|at| at == room.name));
    rows.extend(troubles.map(|(topic, _)| note(Color::WARNING, topic.to_string())));

    canvas.rect(CORNER, WIDTH, rows.len() as f32 * ROW_HEIGHT + MARGIN, Color::PANEL);
    for (index, row) in rows.iter().enumerate() {
        let baseline = CORNER.moved(MARGIN, (index + 1) as f32 * ROW_HEIGHT);
        canvas.text(baseline, FONT, if row.gauge.is_some() { Color::TEXT } else { row.color }, &row.text);
        if let Some(gauge) = row.gauge {
            canvas.gauge(baseline.moved(WIDTH - 2.0 * MARGIN - GAUGE.0, -GAUGE.1), GAUGE, gauge, row.color);
        }
    }
}

fn budget(cx: &Context) -> Vec<Row> {
    let (governor, limit) = (cx.get::<Governor>(), cx.world.cpu.limit);
    let color = match governor.tier() {
        Tier::Abundant | Tier::Healthy => Color::GOOD,
        Tier::Constrained => Color::WARNING,
        Tier::Critical => Color::BAD,
    };
    let charged = governor.charged();
    vec![
        note(color, governor.tier().meaning().into()),
        meter("bucket", color, governor.bucket(), FULL_BUCKET),
        Row { text: format!("CPU {charged:.1}/{limit}"), color, gauge: Some((charged, limit as f32)) },
        meter("optional work", Color::INFO, cx.get::<Launch>().leases(), governor.capacity()),
    ]
}

fn lease(cx: &Context, class: Class) -> Option<Row> {
    let standing = cx.get::<Launch>().standing(class);
    standing.request.map(|_| match (standing.lease, standing.enhancement) {
        (Some(_), Some(_)) => note(Color::INFO, format!("{class}: running, with extra CPU")),
        (Some(_), None) => note(Color::INFO, format!("{class}: running")),
        (None, _) => note(Color::TEXT, format!("{class}: waiting")),
    })
}

fn colony(room: &Room) -> [Row; 2] {
    let (control, name) = (room.control(), format!("RCL{}", room.level()));
    let level = match control.progress_total {
        0 => note(Color::TEXT, name),
        total => meter(&name, Color::GOOD, control.progress, total),
    };
    [level, meter("energy", Color::ENERGY, room.energy_available(), room.energy_capacity())]
}
