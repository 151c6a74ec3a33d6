import { createRoot } from 'react-dom/client';
import { Popup } from './Popup';
import { followActiveTab, followConnection } from './state';
import './popup.css';

followActiveTab();
followConnection();
createRoot(document.getElementById('root')!).render(<Popup />);
