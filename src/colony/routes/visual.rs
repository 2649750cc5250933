//! Each route in the colour of its state, with its rate, its traffic and what it lacks.

use super::Routes;
use crate::colony::routes::{Lifecycle, Method, Route, State};
use crate::kernel::feature::{Canvas, Color, Context, Point};
use crate::kernel::game::Pos;
use crate::kernel::world::Room;

const TRAFFIC: Color = Color("#ffe56d55");

pub(super) fn draw(canvas: &mut Canvas, cx: &Context, room: &Room) {
    let routes = cx.get::<Routes>().routes(room.name).iter();
    for route in routes.filter(|route| route.reading.lifecycle != Lifecycle::Standby) {
        draw_route(canvas, room, route);
    }
}

fn draw_route(canvas: &mut Canvas, room: &Room, route: &Route) {
    let Some((far, _)) = route.reading.ends else { return };
    let here = |pos: Pos| (pos.room == room.name).then(|| Point::from(pos.tile));
    let color = match route.state {
        State::Idle | State::Stocked => Color::INFO,
        State::Moving => Color::GOOD,
        State::Starved => Color::WARNING,
        State::Blocked => Color::BAD,
    };
    for (point, weight) in route.traffic.tiles().iter().filter_map(|&(pos, weight)| Some((here(pos)?, weight))) {
        canvas.circle(point, 0.15 + f32::from(weight) / 180.0, TRAFFIC);
    }
    let (line, width): (Vec<Point>, _) = match route.key.method {
        Method::Link => (route.reading.components.iter().filter_map(|link| here(link.pos)).collect(), 0.05),
        _ => ([far].into_iter().chain(route.arterial.tiles()).filter_map(here).collect(), 0.15),
    };
    line.windows(2).for_each(|ends| canvas.line(ends[0], ends[1], width, color));
    let lost = route.reading.components.iter().filter(|part| part.stood && !part.stands());
    lost.filter_map(|part| here(part.pos)).for_each(|point| canvas.circle(point, 0.3, Color::BAD));
    if let Some(point) = here(far).or(line.first().copied()) {
        let text = format_args!("{} {:.1}", route.state, route.performance.rate);
        canvas.label(point.moved(0.0, -0.8), 0.5, color, &text);
    }
}
