import { createRoot } from 'react-dom/client';
import { Popup } from './Popup';
import { followActiveTab } from './state';
import './popup.css';

followActiveTab();
createRoot(document.getElementById('root')!).render(<Popup />);
