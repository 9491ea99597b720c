fn main() {
    shaderscope::web::run_worker();
}
