import type { ReactNode } from 'react';
import type { PackPreview } from '../../broker/pack-commands';
import { ANY_SITE } from '../../pack-files/origins';
import { placesInWords } from '../../pack-files/places';
import { Notice } from '../kit/notice';
import { PackActions } from './pack-actions';

type PackReviewProps = {
  pack: PackPreview;
  /** The installed pack whose text this began as. */
  edited?: string;
};

/** All that the person agrees to by installing. */
export function PackReview({ pack, edited }: PackReviewProps): ReactNode {
  return (
    <>
      <div className="stack tight">
        <p>{pack.description}</p>
        <p>
          <strong>{placesInWords(pack)}</strong>
        </p>
        <p className="muted small">
          It acts as you, with your logins, and reaches{' '}
          {pack.origins.includes(ANY_SITE) ? 'whichever site it is used on' : 'no other site'}.
        </p>
      </div>
      <PackActions actions={pack.actions} />
      <Notice tone="warning">
        {pack.changes &&
          'This differs from the installed version, so the pack loses its grants: changes that you had allowed will ask again.'}
      </Notice>
      <Notice>
        {pack.replaces &&
          !pack.changes &&
          'It does the same as the installed version, and keeps its grants.'}
      </Notice>
      <Notice>
        {edited &&
          edited !== pack.name &&
          `The name has changed, so ${edited} stays installed as well.`}
      </Notice>
    </>
  );
}
