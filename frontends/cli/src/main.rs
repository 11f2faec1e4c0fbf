//! The rest is a library, which can be compiled while the engine still is.

fn main() -> std::process::ExitCode {
    tomlquest::run()
}
