//! The checked model. Every name in it is resolved, so its users look nothing up and meet no dangling reference.

mod activity;
mod bundle;
mod data;
mod interface;
mod ode;
mod parameters;
mod process;
mod space;
mod walk;

pub use activity::*;
pub use bundle::*;
pub use data::*;
pub use interface::*;
pub use ode::*;
pub use parameters::*;
pub use process::*;
pub use space::*;

/// Declares a typed index into the table of `$item`s, so that one kind of id cannot stand in for another.
#[macro_export]
macro_rules! table_index {
    ($(#[$doc:meta])* $name:ident => $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub u32);

        impl std::ops::Index<$name> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $name) -> &$item {
                &self[id.0 as usize]
            }
        }

        impl std::ops::IndexMut<$name> for Vec<$item> {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self[id.0 as usize]
            }
        }
    };
}
