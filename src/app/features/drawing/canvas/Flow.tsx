import { select } from '@app/state/view';
import { ReactFlow, ViewportPortal, type CoordinateExtent, type Node, type NodeProps } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import { PartView, type Part } from './parts';
import type { SurfaceProps } from './Surface';
import { leastZoomOf, MOST_ZOOM, moveViewport, reachOf, useViewport, viewportOf } from './viewport';

type PartNode = Node<Pick<Part, 'content'>, 'part'>;

/** Past this many, only the nodes in view are drawn. */
const MANY_NODES = 500;

// React Flow is a view: it pans and zooms, and every edit and every key is ours.
const VIEW_ONLY = {
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  disableKeyboardA11y: true,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
  zoomOnDoubleClick: false,
  panOnScroll: true,
  paneClickDistance: 4,
  zIndexMode: 'manual',
  proOptions: { hideAttribution: true },
} as const;

const NODE_TYPES = { part: ({ data }: NodeProps<PartNode>) => <PartView content={data.content} /> };

const nodeOf = ({ id, rect: { x, y, width, height }, zIndex, content }: Part): PartNode => ({
  id,
  type: 'part',
  data: { content },
  position: { x, y },
  width,
  height,
  // Given up front, so that React Flow need not measure a node each time that it is replaced.
  measured: { width, height },
  handles: [],
  zIndex,
  domAttributes: { 'aria-roledescription': undefined, 'aria-describedby': undefined },
});

const deselect = () => select(undefined);

export function Flow({ parts, children }: SurfaceProps) {
  const nodes = useMemo(() => parts.map(nodeOf), [parts]);
  const viewport = useViewport(viewportOf);
  const [left, top, right, bottom] = useViewport(useShallow(reachOf));
  const reach = useMemo(
    (): CoordinateExtent => [
      [left, top],
      [right, bottom],
    ],
    [left, top, right, bottom],
  );
  return (
    <ReactFlow
      {...VIEW_ONLY}
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      minZoom={useViewport(leastZoomOf)}
      maxZoom={MOST_ZOOM}
      translateExtent={reach}
      defaultViewport={viewport}
      viewport={viewport}
      onViewportChange={moveViewport}
      onlyRenderVisibleElements={nodes.length > MANY_NODES}
      onPaneClick={deselect}
      aria-label="Canvas"
    >
      <ViewportPortal>{children}</ViewportPortal>
    </ReactFlow>
  );
}
