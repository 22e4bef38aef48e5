# bcc's profile, from Debian. bcc compiles against kernel headers at each start, and many machines
# have none for their kernel. This program uses only the layout of the registers, so Debian's do.
# packages: bpfcc-tools
# checkout: BCC
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets cache and checkout
architecture=$(dpkg --print-architecture)
headers=$(apt-cache depends "linux-headers-$architecture" | awk '$1 == "Depends:" { print $2 }')
mkdir headers
for name in "${headers%-"$architecture"}-common" "$headers"; do
    (cd "$cache" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$name")
    dpkg-deb --extract "$cache/${name}_"*.deb "$cache/unpacked"
    cp -a "$cache/unpacked/usr/src/$name"/{arch,include} headers
    rm -r "$cache/${name}_"*.deb "$cache/unpacked"
done

if [ -n "$checkout" ]; then
    ln -s "$(realpath -e "$checkout/tools/profile.py")" profile
    echo "$checkout" >version
else
    ln -s /usr/sbin/profile-bpfcc profile
    dpkg-query -W -f '${Version}\n' bpfcc-tools >version
fi
