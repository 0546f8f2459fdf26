import { Button } from '@app/ui/Button';
import { attempt } from '@app/ui/notices';
import { PlaceIdField } from '@app/widgets/PlaceIdField';
import { Starters } from '@app/widgets/Starters';
import type { Rating, Target } from '@core/export/target';
import { isBlank, zoneIds } from '@core/model/queries';
import { isUnnamedZone } from '@core/model/unnamed-zones';
import { Download } from 'lucide-react';
import { downloadFolder } from './download-folder';
import { FolderView } from './FolderView';
import { Remarks } from './Remarks';
import { chooseTarget, TargetPicker } from './TargetPicker';
import { useExport } from './use-export';
import './terraform.css';

function Empty() {
  return (
    <div className="panel-section stack">
      <p>Drag a machine onto a zone, and the Terraform that builds it appears here. It follows every edit.</p>
      <h3 className="eyebrow">Or start from</h3>
      <Starters />
    </div>
  );
}

function Cannot({ target, rating }: { target: Target; rating: Extract<Rating, { kind: 'cannot' }> }) {
  const { reason, alternative } = rating;
  return (
    <div className="terraform-cannot callout stack">
      <strong>
        <code>{target.id}</code> cannot express this design
      </strong>
      <p>{reason}</p>
      {alternative && (
        <Button variant="primary" onClick={() => chooseTarget(alternative)}>
          Use {alternative}, which can
        </Button>
      )}
    </div>
  );
}

function NameZones({ zones }: { zones: string[] }) {
  return (
    <div className="terraform-cannot callout stack">
      <strong>Say which {zones.length > 1 ? 'zones these are' : 'zone this is'}</strong>
      <p>The imported files leave the names to the cloud. The verdict does not need them, but Terraform does.</p>
      <div className="fields">
        {zones.map((id) => (
          <PlaceIdField key={id} place={{ kind: 'zone', id }} label={id} />
        ))}
      </div>
    </div>
  );
}

export default function TerraformPanel() {
  const { design, exported, before } = useExport();
  if (isBlank(design)) return <Empty />;
  const unnamed = zoneIds(design).filter(isUnnamedZone);
  if (unnamed.length > 0)
    return (
      <div className="terraform-head">
        <NameZones zones={unnamed} />
      </div>
    );
  return (
    <>
      <div className="terraform-head">
        <div className="row">
          <TargetPicker exported={exported} />
          <Button
            className="push"
            icon={Download}
            disabled={!exported.files}
            onClick={() => attempt('download', downloadFolder)}
          >
            <span className="download-label">Download zip</span>
          </Button>
        </div>
        {exported.files ? <Remarks rating={exported.rating} /> : <Cannot {...exported} />}
      </div>
      {exported.files && <FolderView key={exported.target.id} folder={exported} before={before} />}
    </>
  );
}
