"""Gives the stand-in WebLLM libraries the `batch_prefill` that MLC's own export.

Run it on a writable copy of the rig's build-lib.py, then rebuild them as that file says.
"""

import re
import sys
from pathlib import Path

ROWS = """
        if positions is not None:
            shape = (rows, width)
            x = call(func(K.embed, "m", width, False), [positions, x], shape)
            x = call(func(K.rms_norm, width, config["rms_norm_eps"], False), [x, *weights(p, "model.norm")], shape)
            x = call(func(K.linear, vocab, width, q4, *tile), [x, *weights(p, "model.embed_tokens")], (rows, vocab))
            return rx.Tuple([reshape(x, 1, rows, vocab), cache])"""

EXPORT = """
    rows = tirx.Var("rows", "int64")
    export(
        "batch_prefill",
        [Tensor((1, n, width), F32), Tensor((rows,), I32), rx.AnyType(), packed],
        lambda x, positions, *rest: forward(x, *rest, n, PREFILL_TILE[config["quantization"]], positions),
    )"""

script = Path(sys.argv[1])
source = script.read_text()
for place, addition in [
    (r"(?=\) -> rx.Expr:\n        def reshape)", ", positions=None"),
    (r"(?=\n        head = )", ROWS),
    (r"(?<=metadata = \{)", '"max_batch_size": 128, '),
    (r'(?=\n    export\("decode")', EXPORT),
]:
    source, count = re.subn(place, addition, source)
    if count != 1:
        sys.exit(f"{script} has changed: {place} matched {count} times.")
script.write_text(source)
