import { expect, test } from 'vitest';
import { coversPath, indexByOrigin, reaches } from '../../../src/pack-files/origins';

const file = { origins: ['https://shop.example', 'https://*.wiki.example'] };

test.each([
  ['https://shop.example', true],
  ['https://en.wiki.example', true],
  ['https://en.m.wiki.example', true],
  ['https://wiki.example', false],
  ['https://www.shop.example', false],
  ['http://shop.example', false],
  ['https://shop.example:8443', false],
  ['https://en.wiki.example:8443', false],
  ['https://myshop.example', false],
  ['https://en.notwiki.example', false],
  ['https://shop.example.other.example', false],
  ['https://en.wiki.example.other.example', false],
  ['https://shop.example@other.example', false],
  ['https://sh\u043ep.example', false],
])('whether a pack applies on and reaches %s is %s', (url, expected) => {
  const { origin } = new URL(url);
  expect(indexByOrigin([{ file }])(origin)).toHaveLength(Number(expected));
  expect(reaches(file, 'https://shop.example', origin)).toBe(expected);
});

test('a pack for any site is found once, and reaches only the site on which it was called', () => {
  const anywhere = { origins: ['*', 'https://a.example'] };
  expect(indexByOrigin([{ file: anywhere }])('https://a.example')).toHaveLength(1);
  expect(reaches(anywhere, 'https://b.example', 'https://b.example')).toBe(true);
  expect(reaches(anywhere, 'https://b.example', 'https://c.example')).toBe(false);
});

test.each(['/shop', '/shop/'])('the path %s covers whole segments', (path) => {
  const covered = ['/shop', '/shop/cart', '/shopping', '/'].filter((each) =>
    coversPath({ paths: [path] }, each),
  );
  expect(covered).toEqual(['/shop', '/shop/cart']);
});
