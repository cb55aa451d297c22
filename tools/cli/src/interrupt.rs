//! Ctrl-C. It ends the command at once, except during work that has something to tidy or to say.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use puzzlebase::{Control, Result};

/// What shells report for a command that Ctrl-C ended.
pub const EXIT_STATUS: u8 = 130;

static CATCHERS: AtomicUsize = AtomicUsize::new(0);
static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn happened() -> bool {
    FLAG.load(Ordering::Relaxed)
}

/// While one lives, the first Ctrl-C only sets a flag. A second one ends the command.
pub struct Interrupt(());

impl Interrupt {
    pub fn catch() -> Self {
        CATCHERS.fetch_add(1, Ordering::Relaxed);
        // Fails when the handler is there already. Without one Ctrl-C is a kill, which is safe too.
        let _ = ctrlc::set_handler(|| {
            if FLAG.swap(true, Ordering::Relaxed) || CATCHERS.load(Ordering::Relaxed) == 0 {
                std::process::exit(EXIT_STATUS.into());
            }
        });
        Self(())
    }

    /// A control that Ctrl-C cancels.
    pub fn control(&self) -> Control {
        Control::new().cancel(Arc::clone(&FLAG))
    }

    pub fn check(&self) -> Result<()> {
        self.control().check()
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        CATCHERS.fetch_sub(1, Ordering::Relaxed);
    }
}
