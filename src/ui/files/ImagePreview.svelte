<script lang="ts">
  import { extensionOf } from '../../core/path';
  import { useApp } from '../../state/app';

  const { path }: { path: string } = $props();
  const { files } = useApp();
  let failed = $state(false);

  /** Opened in a tab of its own, an SVG at a blob address would run as this app. A data address cannot. */
  const dataAddress = (blob: Blob) =>
    new Promise<string>((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result as string);
      reader.readAsDataURL(blob.slice(0, blob.size, 'image/svg+xml'));
    });

  function load(image: HTMLImageElement) {
    files.library.export(path).then(
      async (blob) => {
        const svg = extensionOf(path) === 'svg';
        image.src = svg
          ? await dataAddress(blob)
          : URL.createObjectURL(blob.slice(0, blob.size, 'image/png'));
      },
      () => (failed = true),
    );
    return () => URL.revokeObjectURL(image.src);
  }
</script>

{#if failed}
  <div>
    <p class="notice warning">This browser cannot show the image. You can still download it.</p>
  </div>
{:else}
  <img alt={path} onerror={() => (failed = true)} {@attach load} />
{/if}

<style>
  img {
    place-self: center;
    max-width: 100%;
    max-height: 100%;
    background: repeating-conic-gradient(#fff 0 25%, #eee 0 50%) 0 0 / 16px 16px;
  }
</style>
