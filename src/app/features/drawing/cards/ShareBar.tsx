export const ShareBar = ({ share }: { share: number }) => (
  <span className="share-bar">
    <span style={{ width: `${100 * share}%` }} />
  </span>
);
