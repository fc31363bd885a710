use std::env;
use std::process;

fn main() {
    let args: Vec<String> = env::args().collect();
    process::exit(run(&args));
}

fn run(args: &[String]) -> i32 {
    args.len() as i32
}
