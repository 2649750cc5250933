//! Quartermaster, a Screeps World bot.
