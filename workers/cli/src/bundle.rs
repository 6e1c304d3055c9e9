//! Packing a bundle from a folder, a zip or a single process.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use staffel_bpel::model::Sources;
use staffel_limits::{BUNDLE_BYTES_MAX, BUNDLE_FILES_MAX};
use walkdir::{DirEntry, WalkDir};

const SOURCE_EXTENSIONS: [&str; 6] = ["bpel", "rules", "wsdl", "xsd", "xsl", "xslt"];
/// ODE's settings for partners. Only their names are packed, for the checker to warn of: they may hold passwords.
const ENDPOINT_EXTENSION: &str = "endpoint";
/// These are packed only if they hold WS-Policy.
const POLICY_EXTENSIONS: [&str; 3] = ["xml", "policy", "wspolicy"];
const DESCRIPTORS: [&str; 2] = ["deploy.xml", "staffel.toml"];

pub struct Packed {
    pub sources: Sources,
    /// What the bundle's paths are relative to.
    pub root: PathBuf,
    shelf: Shelf,
    /// Imports that name no file.
    missing: Vec<String>,
}

/// Where files are taken from.
enum Shelf {
    Folder(PathBuf),
    /// With the index of each entry by its path in the bundle.
    Zip(zip::ZipArchive<File>, BTreeMap<String, usize>),
}

pub fn pack(path: &Path) -> Result<Packed> {
    let absolute = path.canonicalize().with_context(|| format!("cannot open {}", path.display()))?;
    let text = |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().into_owned();
    let (name, root, shelf, wanted) = if absolute.is_dir() {
        (text(path.file_name().or(absolute.file_name())), path, Shelf::Folder(path.into()), list_folder(path)?)
    } else if has_extension(path, "bpel") || has_extension(path, "rules") {
        let folder = path.parent().unwrap_or(Path::new(""));
        (text(path.file_stem()), folder, Shelf::Folder(folder.into()), vec![text(path.file_name())])
    } else {
        let not_zip = || format!("{} is neither a folder, a zip nor a .bpel or .rules file", path.display());
        let archive = zip::ZipArchive::new(File::open(path)?).with_context(not_zip)?;
        let (top, entries) = list_zip(&archive)?;
        let wanted = entries.keys().filter(|entry| is_source(entry)).cloned().collect();
        (top.unwrap_or_else(|| text(path.file_stem())), path, Shelf::Zip(archive, entries), wanted)
    };
    let sources = Sources { name, files: BTreeMap::new() };
    let mut packed = Packed { sources, root: root.into(), shelf, missing: Vec::new() };
    let (mut wanted, candidates): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|path| !may_be_policy(path));
    let mut unpacked_bytes = 0;
    for path in candidates {
        let bytes = packed.read(&path)?.unwrap_or_default();
        // A folder may well hold large data beside its sources. In a zip, a few bytes can stand for gigabytes of it.
        if matches!(packed.shelf, Shelf::Zip(..)) {
            unpacked_bytes += bytes.len();
            check_size(unpacked_bytes, &path)?;
        }
        wanted.extend(staffel_bpel::is_policy_file(&bytes).then_some(path));
    }
    packed.take_with_imports(wanted)?;
    Ok(packed)
}

impl Packed {
    /// None if there is no such file.
    pub fn read(&mut self, path: &str) -> Result<Option<Vec<u8>>> {
        let reader: Box<dyn Read> = match &mut self.shelf {
            Shelf::Folder(folder) if folder.join(path).is_file() => Box::new(
                File::open(folder.join(path))
                    .with_context(|| format!("cannot read {}", folder.join(path).display()))?,
            ),
            Shelf::Zip(archive, entries) if let Some(index) = entries.get(path) => Box::new(archive.by_index(*index)?),
            _ => return Ok(None),
        };
        let mut bytes = Vec::new();
        reader
            .take(BUNDLE_BYTES_MAX as u64 + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {path}"))?;
        Ok(Some(bytes))
    }

    pub fn files_from_outside(&self) -> Vec<&str> {
        self.sources.files.keys().map(String::as_str).filter(|path| path.starts_with("../")).collect()
    }

    /// The files that it holds or lacks, as the user would type them.
    pub fn files_sought(&self) -> BTreeSet<PathBuf> {
        self.sources.files.keys().chain(&self.missing).map(|path| self.root.join(path)).collect()
    }

    /// An import that is missing is left for the checker, which knows the line that asks for it.
    fn take_with_imports(&mut self, mut wanted: Vec<String>) -> Result<()> {
        let mut size = 0;
        while let Some(path) = wanted.pop() {
            if has_extension(Path::new(&path), ENDPOINT_EXTENSION) {
                self.sources.files.insert(path, Vec::new());
            } else if !self.sources.files.contains_key(&path) {
                let Some(bytes) = self.read(&path)? else {
                    self.missing.push(path);
                    continue;
                };
                size += bytes.len();
                check_size(size, &path)?;
                wanted.extend(staffel_bpel::imports(&path, &bytes));
                self.sources.files.insert(path, bytes);
            }
            ensure!(self.sources.files.len() <= BUNDLE_FILES_MAX, "the bundle has more than {BUNDLE_FILES_MAX} files");
        }
        Ok(())
    }
}

fn check_size(bytes: usize, last_file: &str) -> Result<()> {
    ensure!(bytes <= BUNDLE_BYTES_MAX, "with {last_file}, the bundle is larger than {} MiB", BUNDLE_BYTES_MAX >> 20);
    Ok(())
}

/// The folders whose files a bundle takes without being asked to: none for a zip or a single process.
pub fn folders(bundle: &Path) -> impl Iterator<Item = PathBuf> {
    walk(bundle).flatten().map(DirEntry::into_path).chain([bundle.to_owned()]).filter(|path| path.is_dir())
}

fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_wanted = |path: &Path| !is_clutter(&path.file_name().unwrap_or_default().to_string_lossy());
    let entries = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    // Clutter may be unreadable: Emacs marks an unsaved file with a link that leads nowhere.
    let is_in_clutter = move |error: &walkdir::Error| error.depth() > 0 && !error.path().is_none_or(is_wanted);
    let entries = entries.filter_entry(move |entry| is_wanted(entry.path()));
    entries.filter(move |entry| !entry.as_ref().is_err_and(is_in_clutter))
}

fn list_folder(folder: &Path) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in walk(folder) {
        let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
        paths.push(entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/"));
    }
    Ok(paths.into_iter().filter(|path| is_source(path)).collect())
}

/// The folder that holds everything, if there is one, and the entries relative to it.
fn list_zip(archive: &zip::ZipArchive<File>) -> Result<(Option<String>, BTreeMap<String, usize>)> {
    let mut entries = BTreeMap::new();
    for (index, name) in archive.file_names().enumerate() {
        let name = name?.replace('\\', "/");
        let name = name.trim_start_matches("./");
        if name.starts_with('/') || name.split('/').any(|step| step == "..") {
            bail!("the zip has an entry that leads out of it: {name}");
        }
        if !name.is_empty() && !name.ends_with('/') && !name.split('/').any(is_clutter) {
            entries.insert(name.to_owned(), index);
        }
    }
    let first = entries.keys().next().and_then(|name| name.split_once('/')).map(|(top, _)| format!("{top}/"));
    let Some(top) = first.filter(|top| entries.keys().all(|name| name.starts_with(top))) else {
        return Ok((None, entries));
    };
    let inside = entries.into_iter().map(|(name, index)| (name[top.len()..].to_owned(), index)).collect();
    Ok((Some(top.trim_end_matches('/').to_owned()), inside))
}

/// What version control, editors and macOS leave around.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn is_source(path: &str) -> bool {
    DESCRIPTORS.contains(&path)
        || may_be_policy(path)
        || SOURCE_EXTENSIONS
            .iter()
            .chain([&ENDPOINT_EXTENSION])
            .any(|extension| has_extension(Path::new(path), extension))
}

fn may_be_policy(path: &str) -> bool {
    !DESCRIPTORS.contains(&path) && POLICY_EXTENSIONS.iter().any(|extension| has_extension(Path::new(path), extension))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
