import os
import discord
from discord.ext import commands

intents = discord.Intents.default()
bot = commands.Bot(command_prefix="!", intents=intents)


@bot.event
async def on_ready():
    print(f"Logged in as {bot.user}")


@bot.command()
@commands.has_permissions(kick_members=True)
async def kick(ctx, member: discord.Member, *, reason=None):
    if member == ctx.author:
        await ctx.send("You can't do that to yourself.")
        return
    await member.kick(reason=reason)
    embed = discord.Embed(title="Kicked", color=0xFF0000)
    embed.add_field(name="User", value=member.mention)
    embed.add_field(name="Reason", value=reason)
    await ctx.send(embed=embed)


@bot.command()
@commands.has_permissions(ban_members=True)
async def ban(ctx, member: discord.Member, *, reason=None):
    if member == ctx.author:
        await ctx.send("You can't do that to yourself.")
        return
    await member.ban(reason=reason)
    embed = discord.Embed(title="Banned", color=0xFF0000)
    embed.add_field(name="User", value=member.mention)
    embed.add_field(name="Reason", value=reason)
    await ctx.send(embed=embed)


@bot.command()
@commands.has_permissions(mute_members=True)
async def mute(ctx, member: discord.Member, *, reason=None):
    if member == ctx.author:
        await ctx.send("You can't do that to yourself.")
        return
    await member.edit(mute=True)
    embed = discord.Embed(title="Muted", color=0xFF0000)
    embed.add_field(name="User", value=member.mention)
    embed.add_field(name="Reason", value=reason)
    await ctx.send(embed=embed)


@bot.command()
@commands.has_permissions(mute_members=True)
async def unmute(ctx, member: discord.Member, *, reason=None):
    if member == ctx.author:
        await ctx.send("You can't do that to yourself.")
        return
    await member.edit(mute=False)
    embed = discord.Embed(title="Unmuted", color=0xFF0000)
    embed.add_field(name="User", value=member.mention)
    embed.add_field(name="Reason", value=reason)
    await ctx.send(embed=embed)


@bot.command()
@commands.has_permissions(deafen_members=True)
async def deafen(ctx, member: discord.Member, *, reason=None):
    if member == ctx.author:
        await ctx.send("You can't do that to yourself.")
        return
    await member.edit(deafen=True)
    embed = discord.Embed(title="Deafened", color=0xFF0000)
    embed.add_field(name="User", value=member.mention)
    embed.add_field(name="Reason", value=reason)
    await ctx.send(embed=embed)


bot.run(os.environ["TOKEN"])
