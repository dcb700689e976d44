import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { TOP_ROWS } from '../../state/watch/key-urls';
import { BotPicker } from '../../ui/bot-picker';
import { Chip } from '../../ui/chip';
import { Dialog, DialogActions } from '../../ui/dialog';
import { JobStatus } from '../../ui/job';
import { LinesField } from '../../ui/lines-field';
import { useSite } from '../model';

export function AddKeyUrls({ onAdded, onClose }: { onAdded: () => void; onClose: () => void }): VNode {
  const { bot, settings, list, keyUrls } = useSite();
  const { ownTokens } = settings.current.value;
  const unit = list.info.value?.weight?.unit;
  const [text, setText] = useState('');
  const [bots, setBots] = useState([bot.value.name]);
  async function closeAfter(adding: Promise<void>): Promise<void> {
    await adding;
    if (keyUrls.saving.failures.value.length > 0) return;
    onAdded();
    onClose();
  }
  return (
    <Dialog title="Add key URLs" onClose={onClose}>
      <LinesField label="Key URLs to add" placeholder="URLs or paths, a line each" value={text} onInput={setText} />
      <div class="row">
        For
        {bots.map((name) => (
          <Chip
            key={name}
            text={botLabel(botNamed(name))}
            onRemove={() => setBots(bots.filter((each) => each !== name))}
          />
        ))}
        <BotPicker
          label="Add a bot"
          ownTokens={ownTokens}
          onChoose={(name) => setBots([...new Set([...bots, name])])}
        />
      </div>
      <JobStatus job={keyUrls.saving} />
      <DialogActions>
        {unit && (
          <button
            type="button"
            class="link grow"
            disabled={bots.length === 0}
            onClick={() => closeAfter(keyUrls.addTop(bots))}
          >
            Add your list’s top {TOP_ROWS} by {unit}
          </button>
        )}
        {(['blocked', 'allowed'] as const).map((mustBe) => (
          <button
            key={mustBe}
            type="button"
            class={mustBe === 'allowed' ? 'primary' : undefined}
            disabled={!text.trim() || bots.length === 0}
            onClick={() => closeAfter(keyUrls.addTyped(text, mustBe, bots))}
          >
            Must stay {mustBe}
          </button>
        ))}
      </DialogActions>
    </Dialog>
  );
}
