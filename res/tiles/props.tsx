<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="64" tileheight="80" tilecount="12" columns="4">
 <image source="props.png" width="256" height="240"/>
</tileset>
