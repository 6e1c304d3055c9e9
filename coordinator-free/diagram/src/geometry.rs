//! Points and rectangles on the grid that everything is laid out on. `y` grows downwards.

use std::ops::Add;

pub const CELL_PIXELS: i32 = 10;

/// The fewest cells that hold so many pixels.
pub fn cells(pixels: i32) -> i32 {
    (pixels + CELL_PIXELS - 1) / CELL_PIXELS
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

pub const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Point {
    pub fn distance(self, other: Point) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    pub fn step_towards(self, other: Point) -> Point {
        point((other.x - self.x).signum(), (other.y - self.y).signum())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn moved(self, by: Point) -> Rect {
        Rect { left: self.left + by.x, top: self.top + by.y, right: self.right + by.x, bottom: self.bottom + by.y }
    }

    pub fn surrounds(self, at: Point) -> bool {
        self.left < at.x && at.x < self.right && self.top < at.y && at.y < self.bottom
    }
}
