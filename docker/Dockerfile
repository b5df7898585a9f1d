# A prebuilt Moses with EMS, its aligners, KenLM and moses_plugins. Build from the project's top folder:
#   docker build -f docker/Dockerfile -t moses-plugins .
# Any Debian 12 or later, or Ubuntu 22.04 or later, will do as the base. If it lacks Python 3.14, uv gets that.
ARG BASE=python:3.14-slim
# The binary release of Moses is for x86-64. Apple silicon emulates that.
ARG PLATFORM=linux/amd64

FROM --platform=${PLATFORM} ${BASE} AS runtime
# EMS draws its graph with dot and convert, and Moses' SGML scorers need XML::Twig.
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      bzip2 ca-certificates graphviz gzip hostname imagemagick libgomp1 libxml-twig-perl perl procps \
 && rm -rf /var/lib/apt/lists/*
ENV PATH=/opt/venv/bin:/opt/toolchain/moses/bin:/opt/toolchain/moses/scripts/ems:$PATH \
    MOSES_PLUGINS_HOME=/opt \
    LANG=C.UTF-8

FROM runtime AS install
RUN python3 -c 'import ensurepip' || (apt-get update && apt-get install --yes --no-install-recommends python3-venv)
COPY . /source
WORKDIR /source
RUN UV_PYTHON_INSTALL_DIR=/opt/python scripts/python -m venv /opt/venv && pip install --no-cache-dir '.[juman]'
# Compiled now, or each new container would do it. Another kind of processor adds its own code, so all may write there.
ENV NUMBA_CACHE_DIR=/opt/numba
RUN moses-plugins example /tmp/warm >/dev/null \
 && moses-plugins terms extract -s zh -t en --corpus /tmp/warm/train -o /tmp/warm/terms.tsv \
 && moses-plugins reorder train -s zh -t en --corpus /tmp/warm/train -o /tmp/warm/order \
 && chmod -R a+rwX /opt/numba
# A URL, or an archive in docker/toolchain/. Empty means the Moses project's binary release 4.0.
ARG MOSES_SOURCE=""
ARG MOSES_SHA256=""
RUN moses-plugins toolchain install "$MOSES_SOURCE" --sha256 "$MOSES_SHA256" && chmod -R a+rX /opt/toolchain

FROM runtime
COPY --from=install /opt /opt
COPY docker/LICENCES.md /opt/LICENCES.md
RUN useradd --uid 10000 moses && install -d -m 1777 /data
# Any --user must work: such a user has no name and no home, and GIZA++ crashes without USER.
ENV USER=moses HOME=/tmp NUMBA_CACHE_DIR=/opt/numba \
    MOSES_HOME=/opt/toolchain/moses MOSES_TOOLS=/opt/toolchain/training-tools
USER moses
WORKDIR /data
CMD ["moses-plugins", "--help"]
