import type { ReactNode } from 'react';
import { Brand } from '../kit/brand';
import './options.css';

export function Options(): ReactNode {
  return (
    <div className="options">
      <header>
        <Brand>Siterig settings</Brand>
      </header>
      <main />
    </div>
  );
}
