//! The programs and libraries that a bot runs on: the system's, and those that the user installed.

use super::personal::is_personal;
use crate::bot::contents::{self, resolved};
use crate::dice::fingerprint;
use crate::files::canonical;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Not all of `/usr`, `/opt` or `/etc`, which also hold people's projects and passwords.
const SYSTEM: &str = "/usr/share /usr/local/share /nix/store /gnu/store /snap \
    /etc/ld.so.* /etc/localtime /etc/timezone /etc/locale.alias /etc/nsswitch.conf /etc/mime.types \
    /etc/os-release /etc/fonts /etc/matplotlibrc /etc/ssl/openssl.cnf /etc/ssl/certs \
    /etc/pki/tls/openssl.cnf /etc/crypto-policies /etc/python* /etc/pypy* /etc/java* /etc/perl \
    /etc/php* /etc/R /etc/mono \
    /proc/cpuinfo /proc/meminfo /proc/stat /proc/loadavg /proc/uptime /proc/version /proc/cgroups \
    /proc/filesystems /proc/sys/vm /sys/devices/system /sys/fs/cgroup /sys/kernel/mm";
/// What name lookup and TLS read, on the usual distributions.
const FOR_NETWORK: &str = "/etc/resolv.conf /etc/hosts /etc/host.conf /etc/gai.conf /etc/services \
    /etc/protocols /etc/ssl/cert.pem /etc/ssl/ca-bundle.pem /etc/ca-certificates /etc/pki/ca-trust \
    /etc/pki/tls/cert.pem /etc/pki/tls/certs/ca-bundle.crt /var/lib/ca-certificates";
/// The entries that hold software in a prefix such as `/usr`, `~/.local` or a virtual environment.
const PARTS: [&str; 8] =
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "pyvenv.cfg"];
/// A folder with one of these holds nothing but software: conda, Homebrew, a JDK or Go.
const MARKERS: [&str; 4] = ["conda-meta", "Cellar", "lib/jrt-fs.jar", "go.env"];

/// The software that every bot may read, as a script can run any program on the path.
static COMMON: LazyLock<BTreeSet<PathBuf>> = LazyLock::new(|| {
    let system = SYSTEM.split(' ').flat_map(glob::glob).flatten().flatten();
    let home = std::env::home_dir().unwrap_or_default();
    let users = [".local/lib", ".gem/ruby", ".local/share/gem"].map(|name| home.join(name));
    let libraries = ["LD_LIBRARY_PATH", "GEM_HOME", "GEM_PATH"].into_iter().flat_map(folders_in);
    let prefixes = ["/", "/usr", "/usr/local"].into_iter().map(PathBuf::from);
    let prefixes = prefixes.chain(["JAVA_HOME", "PYTHONUSERBASE"].into_iter().flat_map(folders_in));
    let on_path = folders_in("PATH").into_iter().flat_map(|folder| around(&folder));
    let all = system.chain(users).chain(libraries).chain(prefixes.flat_map(|it| installed_in(&it)));
    all.chain(on_path).flat_map(canonical).filter(|it| !is_personal(it)).collect()
});

#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::bot) struct Software {
    /// Files and whole folders.
    pub installed: BTreeSet<PathBuf>,
    /// Where its interpreter looks for modules, in order.
    pub search_path: Vec<PathBuf>,
    /// The interpreters that a program is run by. Empty for the Python host, which gives its version.
    pub interpreters: Vec<PathBuf>,
    /// The versions that its host may give, one for each interpreter that may run it.
    pub versions: Vec<String>,
}

impl Software {
    /// For a program, given the interpreters that run it.
    pub fn of_programs<'a>(programs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let interpreters = Vec::from_iter(programs.into_iter().cloned());
        let spellings = interpreters.iter().flat_map(|it| [it.clone(), resolved(it)]);
        let own =
            spellings.flat_map(|path| [path.parent().map_or(vec![], around), vec![path]].concat());
        let search_path = ["PYTHONPATH", "NODE_PATH"].into_iter().flat_map(folders_in).collect();
        Self { interpreters: interpreters.clone(), ..Self::new(own, search_path) }
    }

    /// `prefixes` and `search_path` are as the interpreter reported them.
    pub fn of_python(program: &Path, prefixes: &[PathBuf], search_path: Vec<PathBuf>) -> Self {
        let own = prefixes.iter().flat_map(|prefix| installed_in(prefix));
        let is_packages =
            |it: &&PathBuf| it.ends_with("site-packages") || it.ends_with("dist-packages");
        let packages: Vec<_> = search_path.iter().filter(is_packages).cloned().collect();
        let wrapper = Self::of_programs([&program.into()]).installed;
        Self::new(own.chain(packages).chain(wrapper), search_path)
    }

    fn new(own: impl Iterator<Item = PathBuf>, search_path: Vec<PathBuf>) -> Self {
        let all: BTreeSet<_> = own.flat_map(canonical).chain(COMMON.clone()).collect();
        let is_outermost = |path: &&PathBuf| !path.ancestors().skip(1).any(|it| all.contains(it));
        Self {
            installed: all.iter().filter(is_outermost).cloned().collect(),
            search_path: search_path.iter().flat_map(canonical).collect(),
            ..Self::default()
        }
    }

    /// Changes when an interpreter is upgraded, and is the same wherever one build is installed. An
    /// executable's size and headers, which hold its build ID, are much quicker to read than all of it.
    pub fn digest_of_interpreters(&self) -> String {
        let size = |path: &Path| path.metadata().map_or(0, |data| data.len()).to_string();
        fingerprint(self.interpreters.iter().flat_map(|path| [size(path), contents::head(path)]))
    }

    pub fn add(&mut self, other: &Self) {
        self.installed.extend(other.installed.iter().cloned());
        self.search_path.extend(other.search_path.iter().cloned());
        self.versions.extend(other.versions.iter().cloned());
    }

    pub fn add_for_network(&mut self) {
        self.installed.extend(FOR_NETWORK.split(' ').flat_map(canonical));
    }

    /// `path` must have its symbolic links resolved.
    pub fn includes(&self, path: &Path) -> bool {
        path.ancestors().any(|folder| self.installed.contains(folder))
    }

    /// The folders on the search path that hold the user's own modules.
    pub fn user_folders(&self) -> impl Iterator<Item = &Path> {
        self.search_path.iter().map(PathBuf::as_path).filter(|folder| !self.includes(folder))
    }
}

/// Whether a program that a command names by its path is an interpreter or a tool, and not the bot.
pub(in crate::bot) fn is_installed(program: &Path) -> bool {
    let prefix = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let markers = MARKERS.iter().chain(&["pyvenv.cfg", "include"]);
    resolved(program).ancestors().any(|folder| COMMON.contains(folder))
        || prefix.is_some_and(|prefix| markers.into_iter().any(|it| prefix.join(it).exists()))
}

/// Node.js looks for these in every folder above a script.
pub(super) fn node_packages_for(folder: &Path) -> Vec<PathBuf> {
    let paths =
        folder.ancestors().flat_map(|it| [it.join("node_modules"), it.join("package.json")]);
    paths.filter(|path| path.symlink_metadata().is_ok_and(|data| !data.is_symlink())).collect()
}

/// The installation that a folder of programs belongs to, if any.
fn around(programs: &Path) -> Vec<PathBuf> {
    match programs.parent().filter(|prefix| !is_personal(&resolved(prefix))) {
        // A version manager's shim may run any of its versions.
        Some(manager) if programs.ends_with("shims") => vec![manager.into()],
        Some(prefix) if programs.ends_with("bin") && prefix.join("lib").is_dir() => {
            installed_in(prefix)
        }
        _ => Vec::new(),
    }
}

fn installed_in(prefix: &Path) -> Vec<PathBuf> {
    if MARKERS.iter().any(|marker| prefix.join(marker).exists()) && !is_personal(prefix) {
        return vec![prefix.into()];
    }
    // A virtual environment runs on the Python that it was made from.
    let config = std::fs::read_to_string(prefix.join("pyvenv.cfg")).unwrap_or_default();
    let base = config.lines().find_map(|line| Path::new(line.strip_prefix("home = ")?).parent());
    [prefix].into_iter().chain(base).flat_map(|it| PARTS.map(|part| it.join(part))).collect()
}

/// Skips relative folders, which would be inside the bot's working folder anyway.
fn folders_in(variable: &str) -> Vec<PathBuf> {
    let value = std::env::var_os(variable).unwrap_or_default();
    std::env::split_paths(&value).filter(|folder| folder.is_absolute()).collect()
}
