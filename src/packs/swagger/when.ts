export default function isSwaggerUi(): boolean {
  return !!document.getElementsByClassName('swagger-ui')[0];
}
