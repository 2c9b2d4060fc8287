export { unsupportedFigures } from '../../formats/support';
