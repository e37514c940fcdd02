//! End-to-end tests: touches in; pixels, sound, haptics and files out. They are one binary, to keep
//! linking quick.

mod architecture;
mod commands;
mod counts;
mod developer;
mod editor;
mod jam;
mod jigsaw;
mod lifecycle;
mod menus;
mod mirror;
mod picture;
mod player;
mod profiling;
mod random_input;
mod rendering;
mod sokoban;
mod sound;
mod storage;
mod tanks;
mod web;
mod window;

#[global_allocator]
static ALLOCATOR: cli::CountingAllocator = cli::CountingAllocator;
