export { count } from '../../authoring/count';
