// The bundler gathers the stylesheets that are imported into style.css.
declare module "*.css";
