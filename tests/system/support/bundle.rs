//! A bundle in a temporary folder.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

pub struct Bundle {
    path: String,
    _parent: TempDir,
}

impl Bundle {
    pub fn new(name: &str) -> Bundle {
        let parent = TempDir::new().unwrap();
        let path = format!("{}/{name}", parent.path().display());
        fs::create_dir(&path).unwrap();
        Bundle { path, _parent: parent }
    }

    /// Adds or replaces a file.
    pub fn with(self, file: &str, content: impl AsRef<[u8]>) -> Bundle {
        let path = Path::new(&self.path).join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn path(&self) -> &str {
        &self.path
    }
}
