fn main() -> std::process::ExitCode {
    cssttt::run()
}
