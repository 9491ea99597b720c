fn main() {
    shaderscope::web::run_page();
}
